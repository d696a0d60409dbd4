"""Kingpost's changes to allauth: who may sign up and log in, names, addresses, and how mail is sent."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse

from accounts import addresses, alerts, guests, mail_budget, names, outbox, signup, zones
from accounts.models import User

logger = logging.getLogger(__name__)

_MAX_REDIRECT_LENGTH = 1000
_LINKS = {
    "account/email/email_confirmation": outbox.Kind.VERIFY,
    "account/email/email_confirmation_signup": outbox.Kind.VERIFY,
    "account/email/password_reset_key": outbox.Kind.RESET,
}


class MailNotSent(Exception):
    """Too much mail has gone to unverified addresses."""


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": "An account already has this address. Log in, or reset its password.",
        "email_password_mismatch": "That address and password do not match.",
        "username_password_mismatch": "That name and password do not match.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return signup.is_open(request)

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        if user.owner_id:
            raise PermissionDenied("A bot account plays through the API alone.")
        return super().pre_login(request, user, **kwargs)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        names.validate_username(username)
        # A guest who signs up may keep their own name.
        guest = guests.guest_of(self.request)
        own = guest and names.skeleton(guest.username) == names.skeleton(username)
        if not (shallow or own) and User.objects.has_look_alike(username):
            raise ValidationError(names.TAKEN, code="username_taken")
        return names.clean(username)

    def clean_email(self, email: str) -> str:
        addresses.validate_address(email)
        return email

    def validate_unique_email(self, email: str) -> str:
        if addresses.is_taken(email):
            raise self.validation_error("email_taken")
        return email

    def can_delete_email(self, email_address: Any) -> bool:
        """A verified address is only ever replaced, which needs the password."""
        return not email_address.verified and bool(super().can_delete_email(email_address))

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        user = email_address.user
        if not addresses.may_verify(request.user, user):
            messages.error(request, "Log in to that account, then open the link again.")
            return False
        with transaction.atomic():
            old = addresses.verified_address(user)
            confirmed = bool(super().confirm_email(request, email_address))
            if confirmed and old and old != email_address.email:
                outbox.add(
                    user, outbox.Kind.ALERT, old, alerts.ADDRESS_CHANGED.format(address=email_address.email)
                )
        return confirmed

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        if addresses.is_crowded(address := credentials.get("email", "")):
            if credentials.get("username") == address:
                raise ValidationError("Several accounts have given this address. Log in with your username.")
            credentials.pop("email", None)
        return super().authenticate(request, **credentials)

    def save_user(self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        # The browser's guess comes in a hidden field, so ignore a bad one: the user could not correct it.
        if (guess := form.cleaned_data.get("time_zone", "")) in zones.zone_names():
            user.time_zone = guess
        if commit:
            with transaction.atomic():
                user.save()
                if signup.by_invitation() and not signup.spend(request, user):
                    page = render(request, "account/signup_closed.html", {"dead_link": True}, status=409)
                    raise ImmediateHttpResponse(page)
        return user

    def is_safe_url(self, url: str) -> bool:
        # allauth would take a bare word for the name of a view, and raises on a malformed host.
        if len(url) > _MAX_REDIRECT_LENGTH or not url.startswith(("/", "http://", "https://")):
            return False
        try:
            return url.isprintable() and bool(super().is_safe_url(url))
        except ValueError:
            return False

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return site_link(reverse("account_confirm_email", args=[emailconfirmation.key]))

    def get_reset_password_from_key_url(self, key: str) -> str:
        user_id, _, secret = key.partition("-")
        return site_link(reverse("account_reset_password_from_key", args=[user_id, secret]))

    def render_mail(
        self, template_prefix: str, email: str, context: dict[str, Any], headers: dict[str, str] | None = None
    ) -> Any:
        headers = {"Auto-Submitted": "auto-generated", **(headers or {})}
        return super().render_mail(template_prefix, email, context, headers)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Queues a verification or reset mail.

        The link in `context` is unused: the worker makes a new one.
        """
        if self.request and not mail_budget.allows(self.request, email, context["user"]):
            logger.warning("Held back %s: over a limit on mail to unverified addresses.", template_prefix)
            raise MailNotSent
        outbox.add(context["user"], _LINKS[template_prefix], email.lower())

    def send_notification_mail(
        self, template_prefix: str, user: User, context: Any = None, email: str | None = None
    ) -> None:
        if text := alerts.FROM_ALLAUTH.get(template_prefix):
            alerts.send(user, text)

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """Queues the link, and tells the user whether that worked.

        allauth's own message always claims success, so our template for it is blank.
        """
        address = emailconfirmation.email_address.email
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except MailNotSent:
            ratelimit.clear(request, action="confirm_email", key=address.lower())
            messages.warning(
                request,
                f"We could not send mail to {address} just now. You can still play, "
                "and send the link again from the Address page of your settings.",
            )
        else:
            messages.success(request, f"A verification link is on its way to {address}.")


def site_link(path: str) -> str:
    return f"{settings.KINGPOST_SITE_URL}{path}"
