"""Mail that did not get through."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.admin.base import Listing
from games.models import Notice
from games.models.mail import FailingAddress
from games.notices.email import mail_status
from rules_engine.phrases import counted


class FailedNotices(Listing):
    list_display = ("created_at", "user", "kind", "mail", "mail_attempts", "mail_error")
    list_filter = ("mail",)
    list_select_related = ("user",)
    search_fields = ("user__username",)
    ordering = ("-pk",)
    actions = ("retry",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        return Notice.objects.filter(
            Q(mail=Notice.Mail.FAILED) | Q(mail=Notice.Mail.PENDING, mail_attempts__gt=0)
        )

    @admin.action(description="Send again, if they still matter")
    def retry(self, request: HttpRequest, notices: QuerySet[Notice]) -> None:
        chosen = self.get_queryset(request).filter(pk__in=notices.values("pk"))
        FailingAddress.objects.filter(address__user__in=chosen.values("user")).delete()
        again = mail_status.update_where(
            chosen, mail=Notice.Mail.PENDING, mail_due_at=timezone.now(), mail_attempts=0
        )
        self.message_user(request, f"{counted(again, 'notice')} will be tried again.")


class FailingAddresses(Listing):
    list_display = ("since", "address__email", "address__user__username", "reason")
    list_display_links = None
    fields = ("since", "address", "reason")
    list_select_related = ("address__user",)
    search_fields = ("address__email", "address__user__username")
    ordering = ("-since",)
    actions = ("resume",)

    @admin.action(description="Send mail to these again")
    def resume(self, request: HttpRequest, failing: QuerySet[FailingAddress]) -> None:
        self.message_user(request, f"Mail resumes for {counted(failing.delete()[0], 'account')}.")
