"""Joining and leaving a club, its list of members, and its settings."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import signup
from accounts.models import User
from games.domain.refusals import Invalid, NotFound, Refusal
from games.services.competitions import clubs, members
from games.store import clubs as stored
from games.web.clubs.access import Visit, club_view
from games.web.clubs.forms import ClubForm
from games.web.clubs.pages import page_with_form
from games.web.common.refusals import show_on


@page_with_form
@never_cache
def join(request: HttpRequest, club_id: str) -> HttpResponse:
    """Where the club's link leads. Opening it changes nothing."""
    invite = request.GET.get("invite", "")
    user = request.user if isinstance(request.user, User) and not request.user.is_guest else None
    try:
        club = stored.find(club_id)
        if stored.require_visible(club, request.user.pk, invite):
            return redirect(club)
    except NotFound:
        return render(request, "clubs/dead_link.html", status=404)
    why_not = ""
    try:
        members.require_joinable(club, user)
        if request.method == "POST":
            if user is None:
                return redirect_to_login(request.get_full_path())
            members.join(club.id, user, invite)
            messages.success(request, f"Welcome to {club.name}.")
            return redirect(club)
    except Refusal as refusal:
        why_not = refusal.detail
    admitted = (
        signup.by_invitation() and stored.invite_matches(club, invite) and members.admits_newcomers(club)
    )
    if admitted and user is None:
        signup.remember_pass(request, members.signup_pass(club))
    context = {
        "club": club,
        "size": stored.members(club).count(),
        "organisers": [each.user.username for each in stored.members(club).filter(organiser=True)[:5]],
        "why_not": why_not,
        "has_account": user is not None,
        "may_sign_up": admitted or signup.is_open(request),
    }
    return render(request, "clubs/join.html", context)


@page_with_form
@club_view
def leave(visit: Visit) -> HttpResponse:
    club = visit.club
    if visit.member is None:
        return redirect(club)
    if visit.request.method == "POST":
        visit.attempt(lambda: members.leave(club.id, visit.user), f"You have left {club.name}.")
        return redirect("clubs")
    return visit.page(
        "leave", successor=members.successor(club, visit.user), last=club.memberships.count() == 1
    )


@page_with_form
@club_view
def roster(visit: Visit) -> HttpResponse:
    request, club = visit.request, visit.club
    if request.method == "POST":
        name, user = request.POST.get("username", ""), visit.user
        acts: dict[str, tuple[Callable[[], object], str]] = {
            "appoint": (lambda: members.set_organiser(club.id, user, name, True), "{} is now an organiser."),
            "demote": (
                lambda: members.set_organiser(club.id, user, name, False),
                "{} is no longer an organiser.",
            ),
            "remove": (lambda: members.remove(club.id, user, name), "{} is no longer a member."),
            "readmit": (lambda: members.readmit(club.id, user, name), "{} can join again."),
        }
        if (act := acts.get(request.POST.get("act", ""))) is None:
            raise Invalid("act", "Choose what to do.")
        visit.attempt(act[0], act[1].format(name))
        return redirect(request.path)
    return visit.page(
        "members",
        members=stored.members(club),
        removed=stored.removed(club) if visit.organiser else (),
        link=stored.invite_url(club) if visit.organiser else "",
    )


@page_with_form
@club_view
def settings(visit: Visit) -> HttpResponse:
    request, club = visit.request, visit.club
    stored.require_organiser(club, request.user.pk)
    if "replace_link" in request.POST:
        visit.attempt(lambda: clubs.replace_link(club.id, visit.user), "The old link no longer works.")
        return redirect(request.path)
    if "close" in request.POST:
        clubs.close(club.id, visit.user)
        messages.success(request, f"{club.name} is closed.")
        return redirect("clubs")
    initial = {"name": club.name, "about": club.about, "public": club.public}
    form = ClubForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            return redirect(clubs.edit(club.id, visit.user, **form.cleaned_data))
        except Refusal as refusal:
            show_on(form, refusal)
    return visit.page("settings", 400 if form.is_bound else 200, form=form, link=stored.invite_url(club))
