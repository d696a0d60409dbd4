"""The routes named ``push:…``."""

from django.urls import path

from games.web.push import app, pages, subscription

app_name = "push"
urlpatterns = [
    path("accounts/settings/notifications/", pages.notification_settings, name="settings"),
    path("push/state/", subscription.state, name="state"),
    path("push/subscribe/", subscription.subscribe, name="subscribe"),
    path("push/seen/", subscription.seen, name="seen"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    # At the root, because a service worker controls only the pages below its own address.
    path("service-worker.js", app.service_worker, name="worker"),
    path("offline/", app.offline, name="offline"),
]
