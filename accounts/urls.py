"""The settings pages, named ``accounts:…``, and allauth's pages, under its own names."""

from django.urls import include, path, re_path

from accounts.views import entrance, settings

_settings = [
    path("", settings.time_zone, name="settings"),
    path("tokens/", settings.token_list, name="tokens"),
    path("tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
]

urlpatterns = [
    path("settings/", include((_settings, "accounts"))),
    # These four shadow allauth's views at the same paths.
    path("signup/", entrance.Signup.as_view(), name="account_signup"),
    path("email/", entrance.Address.as_view(), name="account_email"),
    path("password/reset/", entrance.ResetPassword.as_view(), name="account_reset_password"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", entrance.VerifyAddress.as_view(), name="account_confirm_email"
    ),
    path("", include("allauth.urls")),
]
