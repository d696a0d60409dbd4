"""The index that every kind of due work has."""

from django.db import models


def due_index(field: str, name: str) -> models.Index:
    """A partial index of the rows with work to do, so an idle sweep costs the same on a site of any size."""
    return models.Index(fields=[field], condition=models.Q(**{f"{field}__isnull": False}), name=name)
