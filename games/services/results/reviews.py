"""Reviewing a finished game: where the strongest bot, from the same view, did clearly better."""

import logging
import time
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from accounts.models import User
from games.domain import missing_games
from games.domain.refusals import Forbidden, GameMissing, NotFound, Throttled
from games.models import Table
from games.models.reviews import Review
from games.perspective import Decision, Perspective
from games.store import lookup
from games.wording import reasons
from games.work import due_work, enqueue
from rules_engine import rounds

logger = logging.getLogger(__name__)

REVIEW = "games.tasks.bots.review"
# Reviews share the bots' worker, and go to the back of its queue this often.
SLICE_SECONDS = 0.3
CLEARLY_BETTER = 1.0
MOST_SHOWN = 5
MOST_UNDER_WAY = 3


@dataclass(frozen=True)
class Finding:
    # The step of the player's history after which they chose.
    step: int
    played: str
    played_label: str
    better: str
    better_label: str
    margin: float
    # What the search measured, in words. Empty if it has nothing plain to show.
    reason: str = ""

    @property
    def round(self) -> int | None:
        """The round of a match that the choice was made in."""
        return rounds.round_of(self.played)


def ask(table: Table, user: User) -> Review:
    """The user's review of this table, which is started now if there is none."""
    seen = _own_perspective(table, user)
    missing_games.require_installed(table.game)
    if table.game.appraise is None:
        raise Forbidden(f"{table.game.title} has no choices to review.")
    if review := Review.objects.filter(table=table, user=user).first():
        return review
    total = len(seen.decisions())
    if user.reviews.filter(due_at__isnull=False).count() >= MOST_UNDER_WAY:
        raise Throttled(f"You have {MOST_UNDER_WAY} reviews under way. Wait for one of them.", retry_after=30)
    start = {"total": total, "due_at": timezone.now() if total else None}
    review, _ = Review.objects.get_or_create(start, table=table, user=user)
    enqueue.after_commit(REVIEW, review.pk)
    return review


def find(table: Table, user: User) -> Review:
    _own_perspective(table, user)
    if review := Review.objects.filter(table=table, user=user).first():
        return review
    raise NotFound("You have not asked for a review of this game.")


def findings(review: Review) -> list[Finding]:
    """The few that mattered most, in the order of play."""
    largest = sorted(review.findings, key=lambda found: -found["margin"])[:MOST_SHOWN]
    if not largest:
        return []
    seen = Perspective(lookup.table(review.table_id), review.user_id)
    views = {decision.step: decision.view for decision in seen.decisions()}

    def labelled(found: dict[str, Any]) -> Finding:
        step, played, better = found["step"], found["played"], found["better"]

        def label(move: str) -> str:
            return seen.named(seen.table.game.wording.label(views[step], move))

        reason = reasons.reason(seen.table.game, found.get("evidence"), better, label)
        return Finding(step, played, label(played), better, label(better), found["margin"], reason)

    return sorted(map(labelled, largest), key=lambda found: found.step)


def advance(review_id: int) -> None:
    """Does one slice of the work, and queues the next."""
    review = Review.objects.filter(pk=review_id, due_at__isnull=False).first()
    if review is None:
        return
    # Matches nothing if another worker advances the review first. This worker's slice is then discarded.
    unchanged = Review.objects.filter(pk=review_id, done=review.done)
    try:
        _look_at_some(review)
    except (OperationalError, InterfaceError):
        raise
    except GameMissing:
        unchanged.update(due_at=timezone.now() + due_work.PUT_OFF)
        return
    except Exception as error:
        logger.error("The review of table %s failed: %s", review.table_id, type(error).__name__)
        unchanged.update(failed=True, due_at=None)
        return
    due_at = timezone.now() + due_work.LEASE if review.done < review.total else None
    if unchanged.update(done=review.done, findings=review.findings, due_at=due_at) and due_at:
        enqueue.send(REVIEW, review_id)


def _look_at_some(review: Review) -> None:
    seen = Perspective(lookup.table(review.table_id), review.user_id)
    decisions = seen.decisions()
    started = time.monotonic()
    while review.done < review.total and time.monotonic() - started < SLICE_SECONDS:
        if found := _judge(seen, decisions[review.done]):
            review.findings.append(found)
        review.done += 1


def _judge(seen: Perspective, decision: Decision) -> dict[str, Any] | None:
    """A finding as it is stored: moves and numbers, and no words."""
    game = seen.table.game
    assert game.appraise
    values = game.appraise(decision.view, decision.moves, Random(decision.step))
    better = max(decision.moves, key=values.__getitem__)
    margin = values[better] - values[decision.played]
    if margin < CLEARLY_BETTER:
        return None
    found = {"step": decision.step, "played": decision.played, "better": better, "margin": round(margin, 2)}
    if explainer := game.explainer:
        evidence = explainer.measure(decision.view, better, (decision.played,), Random(decision.step))
        if evidence and evidence.code not in explainer.toss_ups:
            found["evidence"] = asdict(evidence)
    return found


def _own_perspective(table: Table, user: User) -> Perspective:
    seen = Perspective(table, user.pk)
    if seen.seat is None:
        raise Forbidden("Only those who played a game can have it reviewed.")
    return seen
