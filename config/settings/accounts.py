"""Settings for signing up, logging in, two-factor login and OAuth."""

from config import environment
from config.environment import StartError

KINGPOST_SIGNUP = environment.text("KINGPOST_SIGNUP", "open")
if KINGPOST_SIGNUP not in ("open", "invite", "closed"):
    raise StartError(f"KINGPOST_SIGNUP must be open, invite or closed, not {KINGPOST_SIGNUP!r}.")
KINGPOST_SIGNUP_LINKS = environment.whole_number("KINGPOST_SIGNUP_LINKS", 5, least=0, most=1000)
_UNVERIFIED_MAILS = environment.whole_number("KINGPOST_UNVERIFIED_MAILS", 1000, most=100_000)

ACCOUNTS_APPS = ["accounts", "allauth", "allauth.account", "allauth.mfa", "allauth.idp.oidc"]
# These follow Django's authentication and message middleware.
ACCOUNTS_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware", "accounts.middleware.time_zone"]

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.AuthenticationBackend"]
SESSION_ENGINE = "accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
    "accounts.oauth.hashers.AppSecretHasher",
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

# Games last weeks, and a link in a turn mail should not end at a login form.
SESSION_COOKIE_AGE = 180 * 86400

ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "add_email": "accounts.security_forms.AddressForm",
    "change_password": "accounts.security_forms.ChangePasswordForm",
    "reset_password": "accounts.security_forms.ResetRequestForm",
    "reset_password_from_key": "accounts.security_forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ResetTokens"
# A mailed code is left out, because allauth would also accept it as permission to turn off two-factor login.
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]

ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
# Lets several accounts give one unverified address. The adapter still refuses one that is verified.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# Otherwise the reset form would mail any stranger whose address was typed into it.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False

# A whole club may share one IP address, so the tight limits are on a login or a mailbox ("key").
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip,600/h/ip",
    "guest": "30/h/ip,100/d/ip,600/h/key",
    "login": "240/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
    "confirm_email": "1/m/key,5/h/key",
    "manage_email": "10/m/user,40/d/user",
    "reset_password": "60/m/ip,3/m/key,6/h/key",
    "reset_password_from_key": "60/m/ip",
    "unverified_mail": "10/d/user,10/d/key,200/d/ip",
    "unverified_mail_in_all": f"{_UNVERIFIED_MAILS}/d/key",
    "oauth_consent": "30/m/user",
    "oauth_device": "30/m/ip",
    "oauth_device_code": "20/m/user,120/m/ip",
    "oauth_token": "600/m/ip",
}

MFA_ADAPTER = "accounts.two_factor.Adapter"
MFA_FORMS = {"activate_totp": "accounts.two_factor_key.ActivateForm"}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Kingpost"
# Also accept the previous and next code, for a code typed as it changes or a phone whose clock is 30 s out.
MFA_TOTP_TOLERANCE = 1

# Tokens are opaque and there is no `openid` scope, so nothing is signed and no signing key is needed.
IDP_OIDC_SCOPE_CHOICES = ["read", "play", "manage"]
IDP_OIDC_ACCESS_TOKEN_EXPIRES_IN = 3600
IDP_OIDC_REFRESH_TOKEN_EXPIRES_IN = 180 * 86400
