"""Overrides of allauth's pages, for the cases in which they would crash or give no message."""

from typing import Any

from allauth.account import views as allauth
from allauth.core import ratelimit
from django.contrib import messages
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts import addresses, names
from accounts.adapter import MailNotSent
from accounts.models import AccountMail


class Signup(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Another request took the name after the form had checked it.
            form.add_error("username", names.TAKEN)
            return self.form_invalid(form)


class ResetPassword(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)
        except MailNotSent:
            form.add_error(None, "We could not send mail just now. Please try again in a few minutes.")
            return self.form_invalid(form)


class Address(allauth.EmailView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> Any:
        unsent = AccountMail.objects.filter(user=self.request.user, kind=AccountMail.Kind.VERIFY)
        return super().get_context_data(**kwargs) | {"link_mail": unsent.first()}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Over the limit, allauth would drop the mail without a word.
        sends_mail = "action_add" in request.POST or "action_send" in request.POST
        address = request.POST.get("email", "").strip().lower()
        if sends_mail and not ratelimit.consume(request, action="confirm_email", key=address, dry_run=True):
            messages.warning(
                request, "We mailed that address not long ago. Look in its spam folder, or try later."
            )
            return redirect("account_email")
        return super().post(request, *args, **kwargs)


class VerifyAddress(allauth.ConfirmEmailView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> Any:
        needs_login = self.object and not addresses.may_verify(
            self.request.user, self.object.email_address.user
        )
        return super().get_context_data(**kwargs) | {"needs_login": needs_login}

    def logout_other_user(self, confirmation: Any) -> None:
        """Opening a link changes nothing, even when it is for somebody else's account."""
