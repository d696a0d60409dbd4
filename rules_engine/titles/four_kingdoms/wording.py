"""The game in words: a move's label, an event's sentence, and the position for mail."""

from collections.abc import Iterable, Iterator, Sequence

from rules_engine.phrases import counted, listing
from rules_engine.protocol import Names
from rules_engine.sentences import say, say_of_group, say_of_pair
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
            drew = (
                say(names, d.seat, "you drew {card}", "{name} drew {card}", card=the(d.card)) for d in draws
            )
            return f"For the first deal, {listing(drew)}."
        case events.RoundDealt(number, dealer, face_up):
            you = "You dealt round {number} and turned up {card}."
            other = "{name} dealt round {number} and turned up {card}."
            return say(names, dealer, you, other, number=number, card=the(face_up))
        case events.Charmed(dealer, face_up):
            you = "You were charmed, taking the Wizard in place of an unseen card, and turned up {card}."
            other = "{name} was charmed, taking the Wizard in place of an unseen card, and turned up {card}."
            return say(names, dealer, you, other, card=the(face_up))
        case events.HandDealt(seat, cards):
            return say(names, seat, "You picked up {cards}.", "{name} picked up {cards}.", cards=the(*cards))
        case events.TheftTried(seat):
            you = "You secretly set out to steal the next deal."
            return say(names, seat, you, "{name} secretly set out to steal the next deal.")
        case events.WatchKept(seat):
            you = "You secretly kept watch for a theft."
            return say(names, seat, you, "{name} secretly kept watch for a theft.")
        case events.TheftCaught(thieves):
            you = "You were caught trying to steal the deal."
            with_you = "You and {names} were caught trying to steal the deal."
            return say_of_group(
                names, thieves, you, with_you, "{names} were caught trying to steal the deal."
            )
        case events.DealStolen(dealer, skipped):
            you, to_you = "You stole the deal from {target}.", "{name} stole the deal from you."
            return say_of_pair(names, dealer, skipped, you, to_you, "{name} stole the deal from {target}.")
    return None


def _of_crowning(event: object, names: Names) -> str | None:
    match event:
        case events.Passed(seat):
            return say(names, seat, "You passed.", "{name} passed.")
        case events.FaceUpTurnedDown(card):
            return f"Everyone passed, so {the(card)} left the round."
        case events.Crowned(seat, royals, True):
            you, other = "You crowned {royals} on a crusade.", "{name} crowned {royals} on a crusade."
            return say(names, seat, you, other, royals=royals)
        case events.Crowned(seat, royals):
            return say(names, seat, "You crowned {royals}.", "{name} crowned {royals}.", royals=royals)
        case events.Revolted(seat, True):
            you = "You called a revolt on a crusade, leaving no royals."
            return say(names, seat, you, "{name} called a revolt on a crusade, leaving no royals.")
        case events.Revolted(seat):
            you = "You called a revolt, leaving no royals."
            return say(names, seat, you, "{name} called a revolt, leaving no royals.")
        case events.SatOut(seat):
            return say(names, seat, "You sat out the round.", "{name} sat out the round.")
        case events.FaceUpTaken(seat, card):
            return say(names, seat, "You took {card}.", "{name} took {card}.", card=the(card))
        case events.Discarded(seat):
            return say(names, seat, "You discarded a card.", "{name} discarded a card.")
        case events.CardPutAway(seat, card):
            you = "The card that you discarded was {card}."
            return say(names, seat, you, "The card that {name} discarded was {card}.", card=the(card))
        case events.Plagued(seat):
            you = "You called Plague and took the face-down deck."
            return say(names, seat, you, "{name} called Plague and took the face-down deck.")
        case events.CardsSwapped(seat, given_up, received):
            you, other = "You gave up {old}, and got {new}.", "{name} gave up {old}, and got {new}."
            return say(names, seat, you, other, old=the(*given_up), new=the(*received))
    return None


def _of_play(event: object, names: Names) -> str | None:
    match event:
        case events.CardPlayed(seat, card):
            return say(names, seat, "You played {card}.", "{name} played {card}.", card=the(card))
        case events.BattleWon(seat, card):
            you, other = "You won the battle with {card}.", "{name} won the battle with {card}."
            return say(names, seat, you, other, card=the(card))
        case events.RoundScored(result):
            return f"{_battles_won(result, names)} {_gold_earned(result, names)}"
    return None


def _battles_won(result: RoundResult, names: Names) -> str:
    if result.crusade:
        battles = counted(result.battles_won[result.crowner], "battle")
        you = "In round {number}, you won {battles} on a crusade."
        other = "In round {number}, {name} won {battles} on a crusade."
        return say(names, result.crowner, you, other, number=result.number, battles=battles)
    crowners = side_of(result.crowner, len(result.gold_won))
    battles = counted(sum(result.battles_won[seat] for seat in crowners), "battle")
    you = "In round {number}, you won {battles}."
    with_you = "In round {number}, you and {names} won {battles}."
    others = "In round {number}, {names} won {battles}."
    return say_of_group(names, crowners, you, with_you, others, number=result.number, battles=battles)


def _gold_earned(result: RoundResult, names: Names) -> str:
    paid = [seat for seat, gold in enumerate(result.gold_won) if gold]
    if len(result.gold_won) == 3 and len(paid) > 1:
        with_you, others = "You and {names} earned {gold} gold each.", "{names} earned {gold} gold each."
    else:
        with_you, others = "You and {names} earned {gold} gold.", "{names} earned {gold} gold."
    return say_of_group(names, paid, "You earned {gold} gold.", with_you, others, gold=max(result.gold_won))


def gold_line(gold: Sequence[int], names: Names) -> str:
    you, with_you, others = "{gold} for you", "{gold} for you and {names}", "{gold} for {names}"
    shares = (
        say_of_group(names, side, you, with_you, others, gold=gold[side[0]]) for side in sides(len(gold))
    )
    return f"Gold: {'; '.join(shares)}."


def describe(view: View, names: Names) -> tuple[str, ...]:
    in_match = view.gold_to_win is None
    if view.phase is Phase.OVER and in_match:
        return (narrate(events.RoundScored(view.finished_rounds[-1]), names),)
    if view.phase is Phase.OVER:
        return (f"The game ended after {counted(view.round_number, 'round')}.", gold_line(view.gold, names))
    you, other = "Round {number}, dealt by you.", "Round {number}, dealt by {name}."
    return (
        say(names, view.dealer, you, other, number=view.round_number),
        *(() if in_match else (gold_line(view.gold, names),)),
        *(_speaking(view, names) if view.crowner is None else _fighting(view, view.crowner, names)),
        *_secrets(view, names),
    )


def _speaking(view: View, names: Names) -> Iterator[str]:
    if view.charmed:
        you, other = "You were charmed and took the Wizard.", "{name} was charmed and took the Wizard."
        yield say(names, view.dealer, you, other)
    if view.face_up_fate is Fate.OFFERED:
        yield f"First pass: {the(view.face_up)} is face up."
    else:
        yield f"Second pass: {the(view.face_up)} was turned down, so its kingdom cannot be crowned."
    if view.plagued_by:
        you = "The deck has already been plagued, by you."
        with_you = "The deck has already been plagued, by {names} and by you."
        others = "The deck has already been plagued, by {names}."
        yield say_of_group(names, view.plagued_by, you, with_you, others)


def _fighting(view: View, crowner: int, names: Names) -> Iterator[str]:
    if view.royals:
        yield narrate(events.Crowned(crowner, view.royals, view.crusade), names)
    else:
        yield narrate(events.Revolted(crowner, view.crusade), names)
    if view.crusade:
        yield say(names, partner_of(crowner), "You sit out.", "{name} sits out.")
    if view.phase is Phase.DISCARD:
        you, other = "You took {card} and must discard.", "{name} took {card} and must discard."
        yield say(names, view.dealer, you, other, card=the(view.face_up))
        return
    you, with_you, others = "{count} by you", "{count} by you and {names}", "{count} by {names}"
    won = (
        say_of_group(names, side, you, with_you, others, count=sum(view.battles_won[seat] for seat in side))
        for side in sides(view.players)
    )
    yield f"Battles won: {'; '.join(won)}."
    if view.finished_battles:
        last = view.finished_battles[-1]
        you, other = "Last battle, won by you: {plays}.", "Last battle, won by {name}: {plays}."
        yield say(names, last.winner, you, other, plays=_plays(last.plays, names))
    if view.battle:
        yield f"This battle: {_plays(view.battle, names)}."
    elif view.turn is not None:
        yield say(names, view.turn, "You lead.", "{name} leads.")


def _plays(plays: Iterable[Play], names: Names) -> str:
    return ", ".join(
        say(names, play.seat, "{card} (you)", "{card} ({name})", card=card_name(play.card)) for play in plays
    )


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
