"""The coached round's page, which the ordinary board and a table's scripts draw."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import replace_url

from games.web import boards
from games.web.boards.players import Player
from games.web.common import portraits
from games.web.forms.repeats import recognises_repeats
from games.web.lesson.script import LEARNER, NAMES, STAGES, leading_to
from games.web.table import access
from games.web.table.board_context import BoardContext, Frame
from games.web.table.display import BOARD_HEADER
from rules_engine.referee import Position, Transition
from rules_engine.sentences import Addressed
from rules_engine.titles.four_kingdoms import GAME

# Set at the end of the lesson, so that this browser is not offered it again.
LEARNT = "learnt"
_A_YEAR = 365 * 24 * 3600
_READER = Addressed(NAMES, LEARNER)
_LAST = len(STAGES) - 1


@recognises_repeats
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest) -> HttpResponse:
    """Stages are counted from 1 in the address. Any other value starts the lesson."""
    number = {str(index + 1): index for index in range(len(STAGES))}.get(request.GET.get("stage", ""), 0)
    objection = ""
    if request.method == "POST" and number < _LAST:
        objection = _objection(number, request.POST.get("move", ""))
        number += not objection
    address = reverse("lesson", query={"stage": number + 1})
    context = _context(number) | {"objection": objection, "address": address}
    response: HttpResponse
    if request.method == "POST" and access.from_script(request):
        context |= _news(() if objection else leading_to(number))
        response = replace_url(render(request, "lesson/changes.html", context), address)
        response[BOARD_HEADER] = "1"
    elif request.method == "POST" and not objection:
        response = redirect(address)
    else:
        response = render(request, "lesson/page.html", context)
    if request.method == "POST" and number == _LAST:
        response.set_cookie(LEARNT, "1", max_age=_A_YEAR, samesite="Lax", httponly=True)
    return response


def _objection(number: int, move: str) -> str:
    stage = STAGES[number]
    if not stage.move or move == stage.move:
        return ""
    return stage.objections.get(move, "Choose a move first, then confirm it.")


def _context(number: int) -> dict[str, Any]:
    stage = STAGES[number]
    return {
        "game": GAME,
        "stage": stage,
        "number": number + 1,
        "stages": len(STAGES),
        "finished": number == _LAST,
        "drawing": _drawn(leading_to(number)[-1].position, playable=bool(stage.move)),
    }


def _news(moves: tuple[Transition, ...]) -> dict[str, Any]:
    captions = [
        " ".join(GAME.wording.narrate(told.event, _READER) for told in made.events if told.reaches(LEARNER))
        for made in moves
    ]
    frames = [
        Frame(caption, _drawn(made.position)) for caption, made in zip(captions, moves[:-1], strict=False)
    ]
    return {"captions": captions, "frames": frames}


def _drawn(position: Position, playable: bool = False) -> BoardContext:
    view, assets = position.view(LEARNER), boards.assets_for(GAME.slug)
    scene = boards.BoardInput(
        view=view,
        me=LEARNER,
        names=NAMES,
        labels={move: GAME.wording.label(view, move) for move in position.legal_moves(LEARNER) if playable},
        why_not=lambda move: GAME.wording.why_not(view, move) if playable else "",
        waiting_on=position.waiting_on,
        over=position.over,
        players=[_player(seat) for seat in range(len(NAMES))],
    )
    return BoardContext(assets, scene, assets.present(scene), GAME.wording.describe(view, _READER))


def _player(seat: int) -> Player:
    name = NAMES[seat]
    return Player.named(name) if seat == LEARNER else Player(name, portraits.of_bot("easy", seat + 1))
