"""A pytest plugin that watches every template that any test renders, page or mail.

It fails the test if a template is given, or finds its way to, a stored row that leads to a table's secrets.
"""

import sys
from dataclasses import is_dataclass
from functools import cache

import pytest
from django.core.paginator import Page
from django.db.models import Model, QuerySet
from django.db.models.query import ModelIterable
from django.template import base as template_base
from django.template.backends.django import Template

OUR_PACKAGES = ("games", "accounts", "config")


@cache
def holds_secrets(kind):
    """A table, a row that points to one, or a perspective."""
    from games.models import Table
    from games.perspective import Perspective

    if issubclass(kind, Model):
        return issubclass(kind, Table) or any(field.related_model is Table for field in kind._meta.fields)
    return issubclass(kind, Perspective)


def leaks(value, path, visited):
    """The paths from this value to anything that holds secrets, by names that a template may use."""
    if isinstance(value, str | int | None) or id(value) in visited:
        return
    visited[id(value)] = value
    is_rows = isinstance(value, QuerySet) and value._iterable_class is ModelIterable
    if holds_secrets(value.model if is_rows else type(value)):
        yield path
        return
    for name, part in _parts(value):
        yield from leaks(part, f"{path}.{name}", visited)


def _parts(value):
    package = type(value).__module__.partition(".")[0]
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, list | tuple | set | frozenset):
        return enumerate(value)
    if package == "rules_engine":
        # It imports nothing of Django, and its views are large.
        return ()
    if package in OUR_PACKAGES or is_dataclass(value) or isinstance(value, Page):
        attributes = getattr(value, "__dict__", {})
        return [(name, part) for name, part in attributes.items() if not name.startswith("_")]
    return ()


@pytest.fixture(autouse=True)
def template_faults(monkeypatch):
    """Faults are collected, not raised, because templates swallow many errors."""
    from games.models import Entry, Seat, Table
    from games.models.redacted import RedactedSeat, RedactedTable, RedactedUser
    from games.web.table.display import Seen

    faults, render = [], Template.render

    def watched_render(self, context=None, request=None):
        if not _is_admin(request):
            faults.extend(f"given {path}" for path in leaks(context, self.origin.template_name, {}))
        return render(self, context, request)

    # A template tries `value[name]` before `value.name`, so these see each of its lookups.
    def lookup_in_row(row, name):
        template_context = sys._getframe(1).f_locals.get("context")
        if _called_by_template() and not _is_admin(getattr(template_context, "request", None)):
            faults.append(f"read {name} of a stored {type(row).__name__}")
        raise TypeError

    def lookup_in_copy(copy, name):
        if _called_by_template() and isinstance(name, str) and not hasattr(copy, name):
            faults.append(f"read {name}, which {type(copy).__name__} lacks")
        raise TypeError

    monkeypatch.setattr(Template, "render", watched_render)
    for kind in (Table, Seat, Entry):
        monkeypatch.setattr(kind, "__getitem__", lookup_in_row, raising=False)
    for kind in (RedactedTable, RedactedSeat, RedactedUser, Seen):
        monkeypatch.setattr(kind, "__getitem__", lookup_in_copy, raising=False)
    yield faults
    assert not faults, f"Templates get redacted copies (games/models/redacted.py): {sorted(set(faults))}"


def _called_by_template():
    return sys._getframe(2).f_globals is vars(template_base)


def _is_admin(request):
    """Django's admin works on rows. Its pages list the fields that they show."""
    return getattr(request, "path", "").startswith("/admin/")
