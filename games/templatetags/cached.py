"""Tags that every template has, which remember what they drew."""

from collections.abc import Hashable
from datetime import tzinfo
from functools import lru_cache
from typing import Any

from django import template
from django.core.signals import setting_changed
from django.dispatch import receiver
from django.template import defaulttags
from django.template.base import Parser, Token
from django.urls import NoReverseMatch, reverse
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def cached_include(name: str, /, **values: Hashable) -> SafeString:
    """Like `{% include name with ... only %}`, but drawn only once for the same values.

    The template gets nothing else, so it cannot show one viewer what was drawn from another's secrets. Pass
    only what is immutable: text, numbers, tuples and frozen dataclasses, and never a model.
    """
    return _drawn(name, timezone.get_current_timezone(), **values)


@lru_cache(maxsize=1024, typed=True)
def _drawn(name: str, zone: tzinfo, /, **values: Hashable) -> SafeString:
    # Localising a number is slow, and in English it changes nothing.
    return template.Engine.get_default().get_template(name).render(template.Context(values, use_l10n=False))


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    """Django's own tag, but the usual kind of address is worked out only once."""
    node: Any = defaulttags.url(parser, token)
    return node if node.kwargs else _UrlNode(node.view_name, node.args, {}, node.asvar)


class _UrlNode(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        try:
            path = _path(self.view_name.resolve(context), *[str(arg.resolve(context)) for arg in self.args])
        except NoReverseMatch:
            return super().render(context)
        if self.asvar:
            context[self.asvar] = path
            return ""
        # Of the characters that HTML treats specially, `reverse` leaves only these two unquoted.
        return escape(path) if context.autoescape and ("&" in path or "'" in path) else path


@lru_cache(maxsize=1024)
def _path(name: str, *args: str) -> str:
    return reverse(name, args=args)


@receiver(setting_changed)
def _forget(**_: object) -> None:
    _drawn.cache_clear()
    _path.cache_clear()
