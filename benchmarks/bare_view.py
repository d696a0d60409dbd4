#!/usr/bin/env python
"""The `kingpost` command, with one more route: the least that a durable move could cost on this stack.

The view checks a token, locks a row, inserts two rows and updates one.
"""

import os
import sys

import django
from django.db import connection, models, transaction
from django.urls import path

from config import cli

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from rest_framework.permissions import IsAuthenticated  # noqa: E402
from rest_framework.request import Request  # noqa: E402
from rest_framework.response import Response  # noqa: E402
from rest_framework.views import APIView  # noqa: E402

from config import urls  # noqa: E402

ROWS = 16


class Counter(models.Model):  # noqa: DJ008
    count = models.IntegerField(default=0)

    class Meta:
        app_label = "bare"


class Line(models.Model):  # noqa: DJ008
    counter = models.ForeignKey(Counter, models.CASCADE)
    text = models.CharField(max_length=200)

    class Meta:
        app_label = "bare"


class Bare(APIView):
    permission_classes = [IsAuthenticated]
    throttle_classes = []

    def post(self, request: Request, number: int) -> Response:
        with transaction.atomic():
            counter = Counter.objects.select_for_update().get(pk=number)
            Line.objects.create(counter=counter, text=request.data["move"])
            Line.objects.create(counter=counter, text=request.data["prompt"])
            counter.count += 1
            counter.save(update_fields=["count"])
        return Response({"count": counter.count})


if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Counter)
        editor.create_model(Line)
    Counter.objects.bulk_create(Counter(pk=number) for number in range(ROWS))
    urls.urlpatterns.insert(0, path("api/bare/<int:number>/", Bare.as_view()))
    sys.exit(cli.main())
