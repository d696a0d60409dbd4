"""The coached round, without JavaScript."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.web.lesson.script import LEARNER, STAGES, leading_to

pytestmark = pytest.mark.django_db


def test_a_visitor_wins_the_round_and_nothing_is_stored(client):
    assert 'id="lesson-offer"' in client.get("/").text
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/learn/")
        for stage in STAGES[:-1]:
            page = client.post(page.context["address"], {"move": stage.move}, follow=True)
    assert "You won the round" in page.text
    assert [query for query in queries if not query["sql"].startswith("SELECT")] == []
    assert 'id="lesson-offer"' not in client.get("/").text


def test_the_rules_agree_with_what_the_coach_says_of_the_result():
    end = leading_to(len(STAGES) - 1)[-1].position
    assert end.winners == (0, 2)
    result = end.view(LEARNER).last_round
    assert (result.battles_won, result.gold_won) == ((3, 1, 1, 0), (1, 0, 1, 0))


@pytest.mark.parametrize("number", [number for number, stage in enumerate(STAGES) if stage.move])
def test_every_other_legal_move_is_explained_and_changes_nothing(client, number):
    stage = STAGES[number]
    assert {stage.move, *stage.objections} == set(leading_to(number)[-1].position.legal_moves(LEARNER))
    for move, objection in stage.objections.items():
        page = client.post(f"/learn/?stage={number + 1}", {"move": move})
        assert (page.context["stage"], page.context["objection"]) == (stage, objection)


@pytest.mark.parametrize("asked", ["", "0", "99", "-1", "%00", "two"])
def test_an_unknown_stage_is_the_first(client, asked):
    assert client.get(f"/learn/?stage={asked}").context["stage"] == STAGES[0]
