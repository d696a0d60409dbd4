"""API calls skip the pages' middleware, and keep the checks that matter to them."""


def test_an_api_call_opens_no_session(client):
    answer = client.get("/api/v1/me/")
    assert answer.status_code == 401
    assert not hasattr(answer.wsgi_request, "session")
    assert answer["X-Content-Type-Options"] == "nosniff"


def test_an_api_call_to_an_unknown_host_is_refused(client, settings):
    settings.ALLOWED_HOSTS = ["games.example.org"]
    assert client.get("/api/v1/me/", headers={"Host": "other.example.org"}).status_code == 400
