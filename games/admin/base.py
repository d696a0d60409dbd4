"""The admin site, and the rules that all its lists keep."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin

_LONGEST_SEARCH = 300


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Kingpost"
    index_title = "Operator's pages"

    def __init__(self) -> None:
        super().__init__()
        self.disable_action("delete_selected")

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Uses the site's login. The admin's own form would accept a password without the second factor."""
        response: HttpResponse = secure_admin_login(lambda _: redirect("admin:index"))(request)
        return response

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **options: Any) -> Any:
            sent = [*request.GET.lists(), *request.POST.lists()]
            if "\0" in request.path or any("\0" in value for _, values in sent for value in values):
                raise BadRequest("PostgreSQL would refuse a NUL.")
            if len(request.GET.get("q", "")) > _LONGEST_SEARCH:
                raise BadRequest("SQLite would refuse so long a search.")
            return view(request, *args, **options)

        return super().admin_view(checked, cacheable)


class Listing(ModelAdmin):
    """An admin list that every operator may view and run actions on. It has no add or delete form."""

    editable: tuple[str, ...] = ()
    show_full_result_count = False
    view_on_site = False

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Allows only the declared filters.

        Django allows a lookup on any column, so `?seed__startswith=` would reveal a seed letter by letter.
        """
        return lookup in [f"{name}__exact" for name in self.list_filter]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields or self.list_display

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [name for name in self.get_fields(request, obj) if name not in self.editable]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=self.editable)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.editable) and self.admin_site.has_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """Logs the object by its id, because a name in the log would outlive a deleted account."""
        entry = super().log_change(request, obj, message)
        entry.object_repr = f"{self.opts.verbose_name} {obj.pk}"
        entry.save()
        return entry
