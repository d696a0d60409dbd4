"""The settings pages, named ``accounts:…``, and allauth's pages, under its own names."""

from django.urls import include, path, re_path

from accounts import two_factor
from accounts.views import apps, bots, entrance, settings, signup_links

_settings = [
    path("", settings.time_zone, name="settings"),
    path("tokens/", settings.token_list, name="tokens"),
    path("tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
    path("apps/", apps.app_list, name="apps"),
    path("apps/new/", apps.new_app, name="new_app"),
    path("apps/<slug:client_id>/", apps.one_app, name="app"),
    path("apps/<slug:client_id>/secret/", apps.renew_secret, name="renew_secret"),
    path("apps/<slug:client_id>/delete/", apps.delete_app, name="delete_app"),
    path("apps/<slug:client_id>/revoke/", apps.revoke_app, name="revoke_app"),
    path("bots/", bots.bot_list, name="bots"),
    path("bots/<int:bot_id>/", bots.one_bot, name="bot"),
    path("bots/<int:bot_id>/<int:token_id>/revoke/", bots.revoke_token),
    path("sign-up-links/", signup_links.link_list, name="signup_links"),
    path("sign-up-links/<int:link_id>/withdraw/", signup_links.withdraw, name="withdraw_link"),
]

urlpatterns = [
    path("settings/", include((_settings, "accounts"))),
    path("oauth/", include("accounts.oauth.urls")),
    path("join/<str:code>/", signup_links.join, name="account_join"),
    # These shadow allauth's views at the same paths.
    path("signup/", entrance.Signup.as_view(), name="account_signup"),
    path("email/", entrance.Address.as_view(), name="account_email"),
    path("password/reset/", entrance.ResetPassword.as_view(), name="account_reset_password"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", entrance.VerifyAddress.as_view(), name="account_confirm_email"
    ),
    path("2fa/authenticate/", two_factor.SecondStep.as_view(), name="mfa_authenticate"),
    path("", include("allauth.urls")),
]
