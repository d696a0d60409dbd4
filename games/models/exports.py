"""Exports that are too large to make within a request."""

from django.conf import settings
from django.db import models

from games.models.indexes import due_index


class Export(models.Model):
    """A worker writes it a part at a time. It is in the database so that every web process can serve it."""

    class Status(models.TextChoices):
        WORKING = "working"
        READY = "ready"
        FAILED = "failed"

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.WORKING)
    asked_at = models.DateTimeField()
    # The person's tables when the work began, and how many parts are written.
    table_ids = models.JSONField(default=list)
    parts_done = models.PositiveIntegerField(default=0)
    # When to write the next part or, once the work is over, to delete it all.
    due_at = models.DateTimeField()

    class Meta:
        indexes = [due_index("due_at", "export_due")]

    def __str__(self) -> str:
        return f"export of user {self.user_id}"


class ExportPart(models.Model):
    export = models.ForeignKey(Export, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField()
    # A piece of the file, compressed with zlib.
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["export", "number"], name="export_part_once")]

    def __str__(self) -> str:
        return f"part {self.number} of export {self.export_id}"
