"""The addresses of the webhook pages."""

from django.urls import path

from games.web.webhooks import pages

urlpatterns = [
    path("accounts/settings/webhooks/", pages.webhook_list, name="webhooks"),
    path("accounts/settings/webhooks/<str:webhook_id>/", pages.one_webhook, name="webhook"),
]
