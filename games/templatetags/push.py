"""When a table's page offers push."""

from django import template

from games.models.redacted import RedactedTable

register = template.Library()


@register.filter
def has_several_people(table: RedactedTable) -> bool:
    """Against bots alone the reply comes at once, so there is nothing to be called back for."""
    return sum(seat.user_id is not None for seat in table.all_seats) > 1
