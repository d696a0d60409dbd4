"""The lobby: public tables to join and to watch."""

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Seat, Table
from games.services.people import blocks
from games.web.common.table_lists import paged
from rules_engine import registry


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    public = Table.objects.filter(visibility=Table.Visibility.PUBLIC).order_by("-created_at", "id")
    public = blocks.without_blocked(public, request.user.pk)
    public = public.filter(slug__in=[game.slug for game in registry.games()])
    has_open_seat = Exists(Seat.objects.filter(table=OuterRef("pk"), status=Seat.Status.OPEN))
    to_join = public.filter(has_open_seat, status=Table.Status.WAITING)
    to_watch = public.filter(status=Table.Status.PLAYING)
    context = {
        "to_join": paged(to_join, request.GET.get("page"), request.user.pk),
        "to_watch": paged(to_watch, request.GET.get("watch"), request.user.pk),
    }
    return render(request, "lobby/lobby.html", context)
