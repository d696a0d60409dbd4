"""Registering an app. allauth calls it a client."""

import secrets

from allauth.idp.oidc.models import Client
from django.db.models import QuerySet

from accounts import eligibility
from accounts.models import Scope, User
from accounts.oauth.hashers import NO_SECRET, AppSecretHasher

MAX_APPS = 10
MAX_REDIRECTS = 10


def owned(owner: User) -> QuerySet[Client]:
    found: QuerySet[Client] = Client.objects.filter(owner=owner).order_by("created_at")
    return found


def usable(client_id: str) -> Client | None:
    """An app works for as long as its owner's account does."""
    return Client.objects.select_related("owner").filter(pk=client_id, owner__is_active=True).first()


def register(owner: User, name: str, kind: str, redirect_uris: list[str]) -> tuple[Client, str | None]:
    """The app, and for a confidential one its secret, which cannot be had again."""
    app = Client(owner=owner, name=name, type=Client.Type(kind), secret=NO_SECRET)
    app.set_redirect_uris(redirect_uris)
    app.set_scopes(Scope.values)
    app.set_default_scopes([Scope.READ.value])
    app.set_grant_types([Client.GrantType.AUTHORIZATION_CODE, Client.GrantType.REFRESH_TOKEN])
    with eligibility.locked_if_eligible(owner):
        if owned(owner).count() >= MAX_APPS:
            raise eligibility.Refused(f"You can register {MAX_APPS} apps. Delete one first.")
        app.save()
        return app, renew_secret(app)


def renew_secret(app: Client) -> str | None:
    """Replaces a confidential app's secret. A public app has none."""
    if app.type != Client.Type.CONFIDENTIAL:
        return None
    secret, hasher = f"kps_{secrets.token_hex(32)}", AppSecretHasher()
    app.secret = hasher.encode(secret, hasher.salt())
    app.save(update_fields=["secret"])
    return secret
