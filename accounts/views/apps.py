"""The settings pages for apps: those that I have let in, and those that I have registered."""

from typing import cast

from allauth.idp.oidc.models import Client
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import eligibility
from accounts.models import User
from accounts.oauth import apps, grants
from accounts.oauth.forms import AppForm, NewAppForm


@login_required
def app_list(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    return render(request, "accounts/apps.html", {"grants": grants.given_by(user), "apps": apps.owned(user)})


@login_required
@require_POST
def revoke_app(request: HttpRequest, client_id: str) -> HttpResponse:
    if grants.revoke(cast(User, request.user), client_id):
        messages.success(
            request, "Its access is revoked, and any webhooks that it added will be sent nothing more."
        )
    else:
        messages.info(request, "That app has no access to your account.")
    return redirect("accounts:apps")


@never_cache
@login_required
def new_app(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = NewAppForm(apps.owned(user), request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            app, secret = apps.register(user, **form.cleaned_data)
        except eligibility.Refused as error:
            form.add_error(None, str(error))
        else:
            return _app_page(request, app, secret=secret) if secret else redirect("accounts:app", app.pk)
    return render(
        request, "accounts/new_app.html", {"form": form, "shortfall": eligibility.why_ineligible(user)}
    )


@login_required
def one_app(request: HttpRequest, client_id: str) -> HttpResponse:
    app = _own_app(request, client_id)
    if request.method != "POST":
        return _app_page(request, app)
    form = AppForm(apps.owned(app.owner).exclude(pk=app.pk), request.POST)
    if not form.is_valid():
        return _app_page(request, app, form=form)
    app.name = form.cleaned_data["name"]
    app.set_redirect_uris(form.cleaned_data["redirect_uris"])
    app.save(update_fields=["name", "redirect_uris"])
    messages.success(request, "The app is saved.")
    return redirect("accounts:app", app.pk)


@never_cache
@login_required
@require_POST
def renew_secret(request: HttpRequest, client_id: str) -> HttpResponse:
    app = _own_app(request, client_id)
    return _app_page(request, app, secret=apps.renew_secret(app))


@login_required
@require_POST
def delete_app(request: HttpRequest, client_id: str) -> HttpResponse:
    _own_app(request, client_id).delete()
    messages.success(request, "The app is deleted, and all its access has ended.")
    return redirect("accounts:apps")


def _own_app(request: HttpRequest, client_id: str) -> Client:
    return get_object_or_404(apps.owned(cast(User, request.user)), pk=client_id)


def _app_page(
    request: HttpRequest, app: Client, form: AppForm | None = None, secret: str | None = None
) -> HttpResponse:
    form = form or AppForm(
        Client.objects.none(), initial={"name": app.name, "redirect_uris": app.redirect_uris}
    )
    return render(request, "accounts/app.html", {"app": app, "form": form, "secret": secret})
