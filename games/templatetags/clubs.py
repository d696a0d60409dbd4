"""The visitor's clubs, for pages that are not about one."""

from django import template
from django.db.models import QuerySet

from games.models.clubs import Club
from games.store import clubs

register = template.Library()


@register.simple_tag(takes_context=True)
def my_clubs(context: template.Context) -> QuerySet[Club]:
    return clubs.of(context["user"].pk)
