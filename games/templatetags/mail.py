"""What the frame of every page needs to know about the visitor's mail."""

from django import template

from games.reach import reach_of

register = template.Library()
register.simple_tag(reach_of, name="reach_of")
