"""The index that every kind of due work has."""

from django.db import models


def due_index(field: str, name: str) -> models.Index:
    """Holds only the rows with work to do, so an idle sweep costs the same however many rows there are."""
    return models.Index(fields=[field], condition=models.Q(**{f"{field}__isnull": False}), name=name)
