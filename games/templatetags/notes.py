"""The version of a private note, which its form sends back."""

from django import template

from games.services.playing import talk

register = template.Library()
register.filter("version", talk.note_version)
