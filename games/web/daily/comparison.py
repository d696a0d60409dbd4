"""One round as two tables played it, in steps that line up: the deal, the crowning, and each battle."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.domain import daily, round_results
from games.perspective import Perspective
from games.store.daily import NUMBERS
from rules_engine.titles.four_kingdoms.cards import KINGDOM_OF, RANK_OF, WIZARD, card_name
from rules_engine.titles.four_kingdoms.state import HAND_SIZE, Call, Phase
from rules_engine.titles.four_kingdoms.view import View

DEAL, CROWNING = 0, 1
LAST_STEP = CROWNING + HAND_SIZE[daily.PLAYERS]
# Clockwise from the seat that everyone plays.
OTHER_SEATS = ("Left", "Partner", "Right")


@dataclass(frozen=True)
class Chip:
    name: str
    kingdom: str
    # From 1 for a Peasant to 6 for a King. The Wizard has none.
    number: int | None


@dataclass(frozen=True)
class Played:
    who: str
    card: Chip
    won: bool = False


@dataclass(frozen=True)
class Column:
    name: str
    margin: int | None
    # False if the table has not played this far.
    reached: bool
    sentences: list[str]
    plays: list[Played]
    hands: list[tuple[str, list[Chip]]]


@dataclass(frozen=True)
class Comparison:
    number: int
    step: int
    columns: list[Column]
    # The first step at which the tables did not do the same, if there is one.
    parted_at: int | None
    # The rounds that they ended with different results.
    differing: list[int]
    last_step: int = LAST_STEP

    @property
    def battle(self) -> int:
        return self.step - CROWNING


def of(tables: Sequence[Perspective], number: int, step: int) -> Comparison:
    steps = [_steps(seen.open_round(number)) for seen in tables]
    parted = (index for index, pair in enumerate(zip(*steps, strict=False)) if pair[0] != pair[-1])
    return Comparison(
        number=number,
        step=step,
        columns=[_column(seen, number, own, step) for seen, own in zip(tables, steps, strict=True)],
        parted_at=next(parted, None),
        differing=[n for n in NUMBERS if _margin(tables[0], n) != _margin(tables[-1], n)],
    )


def _margin(seen: Perspective, number: int) -> int | None:
    return round_results.margin(seen.table.round_results, number)


def _steps(positions: Sequence[Sequence[View]]) -> list[Sequence[View]]:
    """Every seat's view at each step that the table has reached."""
    found = [positions[0]]
    for views in positions:
        view = views[0]
        crowned = view.crowner is not None and view.phase is not Phase.DISCARD
        if crowned and CROWNING + len(view.finished_battles) == len(found):
            found.append(views)
    return found


def _column(seen: Perspective, number: int, steps: Sequence[Sequence[View]], step: int) -> Column:
    seat = seen.table.all_seats[0]
    name = "You" if seen.number == 0 else f"{seat.bot.capitalize()} bot" if seat.bot else seat.name
    if step >= len(steps):
        return Column(name, None, False, [], [], [])
    views, names = steps[step], (name, *OTHER_SEATS)
    return Column(
        name=name,
        margin=_margin(seen, number),
        reached=True,
        sentences=_sentences(views[0], names, step),
        plays=_plays(views, names, step),
        hands=[
            (who, list(map(_chip, view.hand))) for who, view in zip(names, views, strict=True) if view.hand
        ],
    )


def _sentences(view: View, names: Sequence[str], step: int) -> list[str]:
    if step == DEAL:
        return [f"{names[view.dealer]} dealt."]
    if step == CROWNING:
        return [_call(call, names[call.seat]) for call in view.calls]
    ours, theirs = sum(view.battles_won[::2]), sum(view.battles_won[1::2])
    return [f"Royals: {view.royals}.", f"Battles: {ours} won, {theirs} lost."]


def _call(call: Call, name: str) -> str:
    return f"{name} passed." if call.kind == "pass" else f"{name} crowned {call.kingdom}."


def _plays(views: Sequence[View], names: Sequence[str], step: int) -> list[Played]:
    view = views[0]
    if step == DEAL:
        return [Played("Face up", _chip(view.face_up))]
    if step == CROWNING:
        discard = views[view.dealer].discard
        return [Played("Discard", _chip(discard))] if discard else []
    battle = view.finished_battles[-1]
    return [Played(names[play.seat], _chip(play.card), play.seat == battle.winner) for play in battle.plays]


def _chip(card: str) -> Chip:
    kingdom = KINGDOM_OF[card]
    return Chip(card_name(card), kingdom or WIZARD, RANK_OF[card] + 1 if kingdom else None)
