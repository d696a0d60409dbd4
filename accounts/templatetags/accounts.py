"""What the frame of every page needs to know about the visitor's account."""

from django import template
from django.conf import settings
from django.urls import reverse

from accounts.adapter import site_link

register = template.Library()
register.filter("site_link", site_link)


@register.simple_tag
def signup_mode() -> str:
    return str(settings.KINGPOST_SIGNUP)


@register.simple_tag(takes_context=True)
def way_in(context: template.Context, url_name: str) -> str:
    """A link to log in or sign up that leads back here, so that an invitation survives it."""
    request = context.get("request")
    if request is None or request.path == "/":
        return reverse(url_name)
    match = request.resolver_match
    if match and (match.url_name or "").startswith("account_"):
        destination = context.get("redirect_field_value")
    else:
        destination = request.get_full_path() if match and request.method == "GET" else None
    return reverse(url_name, query={"next": destination} if destination else None)


@register.filter
def is_under(path: str, page: str) -> bool:
    """Whether `path` is this settings page or below it.

    The index page, a prefix of all, must match exactly.
    """
    return path == page or (path.startswith(page) and page != reverse("accounts:settings"))
