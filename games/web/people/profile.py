"""A person's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models.blocks import Block
from games.store import profiles
from games.web.common.table_lists import rows
from games.web.people.access import person_or_404


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    person, viewer_id = person_or_404(name), request.user.pk
    if name != person.username:
        return redirect("profile", person.username)
    context = {
        "person": person,
        "tallies": profiles.tallies(person),
        "recent": rows(profiles.recent_table_ids(person, viewer_id), person.pk),
        "is_me": person.pk == viewer_id,
        "blocked": viewer_id and Block.objects.filter(by=viewer_id, blocked=person).exists(),
    }
    return render(request, "people/profile.html", context)
