"""Links between the pages of one group on the home page."""

from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag(takes_context=True)
def home_page(context: template.Context, group: str, number: int) -> str:
    """The home page with this group at page `number`, and the other groups where they are."""
    others = {name: page.number for name, page in context["pages"].items() if page.number > 1}
    return reverse("home", query=others | {group: number}, fragment=group)
