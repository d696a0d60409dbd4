"""Other sites' pages may call the API with a token, and nothing with a cookie."""

import pytest
from django.urls import reverse

from tests.games.api.client import Api

ELSEWHERE = "https://app.example.org"


def listed(header):
    return {name.strip().lower() for name in header.split(",")}


def preflight(client, path):
    return client.options(path, headers={"Origin": ELSEWHERE, "Access-Control-Request-Method": "PUT"})


def test_a_preflight_needs_no_token(client):
    answer = preflight(client, "/api/v1/tables/abc/queue/")
    assert (answer.status_code, answer["Access-Control-Allow-Origin"]) == (204, "*")
    assert {"put", "patch", "delete"} <= listed(answer["Access-Control-Allow-Methods"])
    sent = {"authorization", "content-type", "idempotency-key", "if-none-match", "last-event-id"}
    assert sent <= listed(answer["Access-Control-Allow-Headers"])
    assert "Access-Control-Allow-Credentials" not in answer


def test_answers_and_errors_can_be_read_from_elsewhere(north, settings):
    api = Api(north)
    answers = [api.get("me/"), Api().get("me/"), api.get("nowhere/"), Api().get("schema/")]
    answers.append(api.get("me/", **{"If-None-Match": answers[0]["ETag"]}))
    settings.KINGPOST_API_RATE = "1/min"
    answers.append(api.get("me/"))
    assert [answer.status_code for answer in answers] == [200, 401, 404, 200, 304, 429]
    for answer in answers:
        assert answer["Access-Control-Allow-Origin"] == "*"
        assert {"etag", "retry-after"} <= listed(answer["Access-Control-Expose-Headers"])
        assert "Access-Control-Allow-Credentials" not in answer
        assert not answer.cookies


@pytest.mark.parametrize("name", ["home", "accounts:tokens", "api_docs"])
def test_pages_are_closed_to_other_sites(client, north, name):
    path = reverse(name)
    client.force_login(north)
    page = client.get(path, headers={"Origin": ELSEWHERE})
    assert page.status_code == 200
    for answer in (page, preflight(client, path)):
        assert "Access-Control-Allow-Origin" not in answer
