"""Two-factor login."""

import time

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, hotp_value
from django.core.management import CommandError, call_command

SECRET = "A" * 32
SECOND_STEP = "/accounts/2fa/authenticate/"


def code_now(secret=SECRET):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def logged_in(browser):
    return "_auth_user_id" in browser.session


@pytest.fixture
def recovery_codes(owner):
    TOTP.activate(owner, SECRET)
    return RecoveryCodes.activate(owner).get_unused_codes()


@pytest.fixture
def log_in(client, owner, password):
    def post(code=None):
        client.logout()
        response = client.post("/accounts/login/", {"login": "owner", "password": password})
        return response if code is None else client.post(SECOND_STEP, {"code": code})

    return post


def test_turning_it_on_takes_a_code_and_gives_recovery_codes(client, log_in, password):
    log_in()
    client.post("/accounts/reauthenticate/", {"password": password})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    assert client.post("/accounts/2fa/totp/activate/", {"code": "wrong"}).context["form"].errors
    page = client.post("/accounts/2fa/totp/activate/", {"code": code_now(secret)}, follow=True)
    assert [code in page.text for code in page.context["unused_codes"]] == [True] * 10
    assert log_in().url == SECOND_STEP
    assert not logged_in(client)


@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_code_works_once(client, recovery_codes, log_in, kind):
    code = code_now() if kind == "app" else recovery_codes[0]
    log_in(code)
    assert logged_in(client)
    log_in(code)
    assert not logged_in(client)


@pytest.mark.parametrize(
    "fields", [{}, {"code": ""}, {"code": "é\0"}, {"code": "٣" * 6}, {"credential": "{}"}]
)
def test_nonsense_is_no_code(client, recovery_codes, log_in, fields):
    log_in()
    assert client.post(SECOND_STEP, fields).context["form"].errors
    assert not logged_in(client)


def test_guessing_is_limited_across_logins(client, recovery_codes, log_in):
    for _ in range(10):
        log_in("0")
    assert "Too many" in log_in(code_now()).text
    assert not logged_in(client)


def test_password_reset_still_asks_for_a_code(client, recovery_codes, mailed_path):
    client.post("/accounts/password/reset/", {"email": "owner@example.org"})
    form = client.get(mailed_path()).url
    assert client.post(form, {"password1": "ten low walls", "password2": "ten low walls"}).url == SECOND_STEP
    assert not logged_in(client)
    client.post(SECOND_STEP, {"code": code_now()})
    assert logged_in(client)


def test_old_session_must_prove_itself_to_see_codes_or_turn_it_off(owner_client, recovery_codes):
    for page in ("recovery-codes/", "totp/deactivate/"):
        assert "reauthenticate" in owner_client.get(f"/accounts/2fa/{page}").url


def test_mailed_code_is_no_proof(owner_client, recovery_codes):
    page = owner_client.get("/accounts/reauthenticate/")
    assert [other["url"] for other in page.context["reauthentication_alternatives"]] == [
        "/accounts/2fa/reauthenticate/"
    ]


def test_operator_lets_a_locked_out_person_back_in(client, recovery_codes, log_in):
    with pytest.raises(CommandError, match="No account"):
        call_command("remove2fa", "nobody")
    call_command("remove2fa", "OWNER")
    log_in()
    assert logged_in(client)
