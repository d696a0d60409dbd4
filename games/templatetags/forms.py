"""Lets the base template say that a form further down the page has errors."""

from typing import Any

from django import forms, template

register = template.Library()


@register.simple_tag(takes_context=True)
def has_refused_form(context: template.Context) -> bool:
    # `isinstance` would evaluate the context's lazy objects.
    values: list[Any] = list(context.flatten().values())
    return any(issubclass(type(value), forms.BaseForm) and value.errors for value in values)
