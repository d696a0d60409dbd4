"""What any page may ask about its visitor: how many tables await them, and whether they could sign up."""

from django import template
from django.utils.html import format_html

from accounts import guests
from games.store import lookup

register = template.Library()


@register.simple_tag(takes_context=True)
def awaiting_count(context: template.Context) -> int:
    """How many tables await the user, cached on the request. An error page may have no request."""
    request = context.get("request")
    user = getattr(request, "user", None)
    if user is None or not user.is_authenticated:
        return 0
    if not hasattr(request, "awaiting_count"):
        vars(request)["awaiting_count"] = lookup.awaiting_count(user.pk)
    return int(vars(request)["awaiting_count"])


@register.simple_tag(takes_context=True)
def awaiting_marker(context: template.Context) -> str:
    """Puts the count in an htmx fragment. site.js copies it to the title and the navigation."""
    return format_html('<span data-awaiting-now="{}" hidden></span>', awaiting_count(context))


@register.simple_tag(takes_context=True)
def sign_up_is_open(context: template.Context) -> bool:
    request = context.get("request")
    return request is not None and guests.sign_up_is_open(request)
