"""Plays the moves in a reply to a match's mail. Each stands or falls alone."""

from collections.abc import Sequence

from games.domain.refusals import Refusal, StalePrompt
from games.notices.email import match_choices, reply_addresses
from games.notices.email.reply_addresses import Token
from games.perspective import Perspective
from games.services.playing import play
from games.store import lookup
from rules_engine import rounds

STALE = "The game has moved on since the mail that you answered."
BETWEEN_LABELS = "; "
MOST_REASONS = 12


def play_reply(seen: Perspective, token: Token, lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The labels of the moves that were made, and the reasons why others were not.

    The token names the step at which the mail was written. Each move quotes its round's prompt from then, so
    it is good until that round moves on, whatever happens in the others.
    """
    match, user = seen.table.game.match, token.seat.user
    assert match
    assert user
    asked = seen.round_choices(token.prompt_number) if token.prompt_number <= seen.step_count else {}
    if not asked or token.fingerprint != reply_addresses.rounds_fingerprint(asked):
        raise Refusal(STALE)
    reading = match_choices.read(lines, {n: one.choices for n, one in asked.items()}, match.round_game)
    played, reasons = [], list(reading.doubts)
    for number, choice in reading.moves.items():
        try:
            play.make_move(seen.table.id, user, rounds.joined(number, choice.move), asked[number].prompt)
        except StalePrompt:
            reasons.append(_moved_on(number))
        except Refusal as refusal:
            reasons.append(refusal.detail)
        else:
            played.append(f"Round {number}: {choice.label}")
    if reading.unlisted or reading.illegal:
        # These reasons may say which rounds await the player, so they are worded after the moves.
        seen = Perspective(lookup.table(seen.table.id), user.pk)
    reasons += [_why_unlisted(seen, number) for number in reading.unlisted]
    for number, move in reading.illegal.items():
        is_current = asked[number].prompt == seen.prompt_for(number)
        reasons.append(seen.why_not(rounds.joined(number, move)) if is_current else _moved_on(number))
    return played, list(dict.fromkeys(reasons))[:MOST_REASONS]


def _moved_on(number: int) -> str:
    return f"Round {number} has moved on since the mail that you answered."


def _why_unlisted(seen: Perspective, number: int) -> str:
    if number in seen.my_rounds:
        return f"Round {number} came to you after the mail that you answered."
    return seen.why_not(rounds.joined(number, ""))
