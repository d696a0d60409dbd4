"""Lets the page's frame say that a form further down was refused."""

from django import forms, template

register = template.Library()


@register.simple_tag(takes_context=True)
def has_refused_form(context: template.Context) -> bool:
    # `isinstance` would evaluate the context's lazy objects.
    return any(
        issubclass(type(value), forms.BaseForm) and value.errors  # type: ignore[attr-defined]
        for value in context.flatten().values()
    )
