"""The game in words: a move's label, an event's sentence, and the position for mail."""

from collections.abc import Iterable, Iterator

from rules_engine.phrases import counted, listing
from rules_engine.protocol import Names
from rules_engine.titles.four_kingdoms import events
from rules_engine.titles.four_kingdoms.cards import card_name
from rules_engine.titles.four_kingdoms.state import Fate, Phase, Play, RoundResult, partner_of, side_of, sides
from rules_engine.titles.four_kingdoms.view import View


def the(*cards: str) -> str:
    """`the Red King and the Wizard`."""
    return listing(f"the {card_name(card)}" for card in cards)


def label(view: View, move: str) -> str:
    match move.split():
        case ["play" | "discard" as verb, card]:
            return f"{verb.title()} {the(card)}"
        case ["crown", kingdom, *crusade]:
            return f"Crown {kingdom}{_alone(bool(crusade))}"
        case ["revolt", *crusade]:
            return f"Revolt{_alone(bool(crusade))}"
        case ["plague", *cards]:
            warning = " (the deck has already been plagued)" if view.plagued_by else ""
            return f"Plague: give up {the(*cards)}{warning}"
        case ["steal"]:
            return "Steal the next deal"
        case ["watch"]:
            return "Watch for a theft"
    return move.capitalize()


def _alone(crusade: bool) -> str:
    return " on a crusade" if crusade else ""


def narrate(event: object, names: Names) -> str:
    sentence = _of_dealing(event, names) or _of_crowning(event, names) or _of_play(event, names)
    if sentence is None:
        raise TypeError(f"{event!r} is not an event of Four Kingdoms")
    return sentence


def _of_dealing(event: object, names: Names) -> str | None:
    match event:
        case events.DrewForDealer(draws):
            return f"For the first deal, {listing(f'{names[d.seat]} drew {the(d.card)}' for d in draws)}."
        case events.RoundDealt(number, dealer, face_up):
            return f"{names[dealer]} dealt round {number} and turned up {the(face_up)}."
        case events.Charmed(dealer, face_up):
            taken = f"{names[dealer]} was charmed, taking the Wizard in place of an unseen card"
            return f"{taken}, and turned up {the(face_up)}."
        case events.HandDealt(seat, cards):
            return f"{names[seat]} picked up {the(*cards)}."
        case events.TheftTried(seat):
            return f"{names[seat]} secretly set out to steal the next deal."
        case events.WatchKept(seat):
            return f"{names[seat]} secretly kept watch for a theft."
        case events.TheftCaught(thieves):
            return f"{_team(thieves, names)} were caught trying to steal the deal."
        case events.DealStolen(dealer, skipped):
            return f"{names[dealer]} stole the deal from {names[skipped]}."
    return None


def _of_crowning(event: object, names: Names) -> str | None:
    match event:
        case events.Passed(seat):
            return f"{names[seat]} passed."
        case events.FaceUpTurnedDown(card):
            return f"Everyone passed, so {the(card)} left the round."
        case events.Crowned(seat, royals, crusade):
            return f"{names[seat]} crowned {royals}{_alone(crusade)}."
        case events.Revolted(seat, crusade):
            return f"{names[seat]} called a revolt{_alone(crusade)}, leaving no royals."
        case events.SatOut(seat):
            return f"{names[seat]} sat out the round."
        case events.FaceUpTaken(seat, card):
            return f"{names[seat]} took {the(card)}."
        case events.Discarded(seat):
            return f"{names[seat]} discarded a card."
        case events.CardPutAway(seat, card):
            return f"The card that {names[seat]} discarded was {the(card)}."
        case events.Plagued(seat):
            return f"{names[seat]} called Plague and took the face-down deck."
        case events.CardsSwapped(seat, given_up, received):
            return f"{names[seat]} gave up {the(*given_up)}, and got {the(*received)}."
    return None


def _of_play(event: object, names: Names) -> str | None:
    match event:
        case events.CardPlayed(seat, card):
            return f"{names[seat]} played {the(card)}."
        case events.BattleWon(seat, card):
            return f"{names[seat]} won the battle with {the(card)}."
        case events.RoundScored(result):
            return _scored(result, names)
    return None


def _scored(result: RoundResult, names: Names) -> str:
    players = len(result.gold_won)
    crowners = (result.crowner,) if result.crusade else side_of(result.crowner, players)
    battles = counted(sum(result.battles_won[seat] for seat in crowners), "battle")
    paid = tuple(seat for seat, gold in enumerate(result.gold_won) if gold)
    gold = f"{max(result.gold_won)} gold{' each' if players == 3 and len(paid) > 1 else ''}"
    opening = f"In round {result.number}, {_team(crowners, names)} won {battles}{_alone(result.crusade)}"
    if paid == crowners:
        return f"{opening} and earned {gold}."
    return f"{opening}, and {_team(paid, names)} earned {gold}."


def _team(seats: Iterable[int], names: Names) -> str:
    return listing(names[seat] for seat in seats)


def describe(view: View, names: Names) -> tuple[str, ...]:
    gold = "; ".join(f"{view.gold[side[0]]} for {_team(side, names)}" for side in sides(view.players))
    if view.phase is Phase.OVER:
        return (f"The game ended after {counted(view.round_number, 'round')}.", f"Gold: {gold}.")
    return (
        f"Round {view.round_number}, dealt by {names[view.dealer]}.",
        f"Gold: {gold}.",
        *(_speaking(view, names) if view.crowner is None else _fighting(view, view.crowner, names)),
        *_secrets(view, names),
    )


def _speaking(view: View, names: Names) -> Iterator[str]:
    if view.charmed:
        yield f"{names[view.dealer]} was charmed and took the Wizard."
    if view.face_up_fate is Fate.OFFERED:
        yield f"First pass: {the(view.face_up)} is face up."
    else:
        yield f"Second pass: {the(view.face_up)} was turned down, so its kingdom cannot be crowned."
    if view.plagued_by:
        yield f"The deck has already been plagued, by {_team(view.plagued_by, names)}."


def _fighting(view: View, crowner: int, names: Names) -> Iterator[str]:
    if view.royals:
        yield narrate(events.Crowned(crowner, view.royals, view.crusade), names)
    else:
        yield narrate(events.Revolted(crowner, view.crusade), names)
    if view.crusade:
        yield f"{names[partner_of(crowner)]} sits out."
    if view.phase is Phase.DISCARD:
        yield f"{names[view.dealer]} took {the(view.face_up)} and must discard."
        return
    won = (
        f"{sum(view.battles_won[s] for s in side)} by {_team(side, names)}" for side in sides(view.players)
    )
    yield f"Battles won: {'; '.join(won)}."
    if view.finished_battles:
        last = view.finished_battles[-1]
        yield f"Last battle, won by {names[last.winner]}: {_plays(last.plays, names)}."
    if view.battle:
        yield f"This battle: {_plays(view.battle, names)}."
    elif view.turn is not None:
        yield f"{names[view.turn]} leads."


def _plays(plays: Iterable[Play], names: Names) -> str:
    return ", ".join(f"{card_name(play.card)} ({names[play.seat]})" for play in plays)


def _secrets(view: View, names: Names) -> Iterator[str]:
    if view.hand:
        yield f"Your hand: {', '.join(map(card_name, view.hand))}."
    if ploys := view.ploys:
        watches = counted(ploys.watches_left, "watch", "watches")
        yield f"Your team has {counted(ploys.thefts_left, 'theft')} and {watches} left."
        if ploys.stolen_by is not None:
            yield narrate(events.TheftTried(ploys.stolen_by), names)
        if ploys.watched_by is not None:
            yield narrate(events.WatchKept(ploys.watched_by), names)
