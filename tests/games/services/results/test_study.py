from dataclasses import replace

import pytest

from games.domain.refusals import Forbidden, NotYourTurn, WrongStatus
from games.services.playing import hints, play
from games.services.results import reviews
from games.store import lookup
from rules_engine import registry
from rules_engine.protocol import Evidence
from tests.cast import move, play_on, seen_by, start_table, work


def test_a_hint_is_a_legal_move_marked_once_and_told_only_to_the_asker(north, east):
    table = start_table("kingdom-battle", north, east)
    for _ in range(2):
        hints.ask(table.id, north)
    assert seen_by(table, north).hint in seen_by(table, north).choices
    assert [step.text for step in seen_by(table, east).history(after=1)] == ["north asked for a hint."]
    assert seen_by(table, east).hint is None
    move(table, north)
    assert seen_by(table, north).hint is None


def test_hints_are_for_my_turn_in_an_unrated_game(north, east):
    with pytest.raises(Forbidden):
        hints.ask(start_table("kingdom-battle", north, east, rated=True).id, north)
    with pytest.raises(NotYourTurn):
        hints.ask(start_table("kingdom-battle", north, east).id, east)


def test_the_page_gives_a_hint(north, east, client):
    table = start_table("kingdom-battle", north, east)
    client.force_login(north)
    assert "Hint: " in client.post(f"/tables/{table.id}/hint/", follow=True).text


def test_a_running_game_is_not_reviewed(north, east):
    with pytest.raises(WrongStatus):
        reviews.ask(start_table("suit-game", north, east), north)


@pytest.fixture
def appraised_by(monkeypatch):
    def use(appraise):
        monkeypatch.setattr(registry, "VERSIONS", (replace(registry.find("suit-game"), appraise=appraise),))

    return use


def test_a_review_sees_only_my_views_and_keeps_the_few_largest_misses(north, east, appraised_by, client):
    views = []

    def the_first_is_best(view, moves, rng):
        views.append(view)
        return {move: len(moves) * (move == moves[0]) for move in moves}

    appraised_by(the_first_is_best)
    table = play_on(start_table("suit-game", north, east))
    client.force_login(east)
    assert "Looked at 0 of your 12" in client.post(f"/tables/{table.id}/review/", follow=True).text
    work()
    review = reviews.find(table, east)
    found = reviews.findings(review)
    assert (review.done, review.finished, {view.seat for view in views}) == (12, True, {1})
    assert len(review.findings) > len(found) == 5
    assert {key for stored in review.findings for key in stored} - {"evidence"} == {
        "step",
        "played",
        "better",
        "margin",
    }
    assert all(finding.played_label and finding.better_label for finding in found)
    assert all(seen_by(table, east).past_view(finding.step) in views for finding in found)
    assert (
        found[0].better_label
        in client.get(f"/tables/{table.id}/review/", headers={"HX-Request": "true"}).text
    )


def test_a_review_that_fails_says_so_and_stops(north, east, appraised_by):
    appraised_by(lambda view, moves, rng: {})
    table = play_on(start_table("suit-game", north, east))
    reviews.ask(table, north)
    work()
    assert (reviews.find(table, north).failed, reviews.find(table, north).finished) == (True, True)


@pytest.mark.parametrize("slug", [game.slug for game in registry.games() if game.skill])
def test_the_real_bots_review_each_game(north, east, slug):
    others = ["random"] * (min(registry.find(slug).seat_counts) - 2)
    table = play_on(
        start_table(slug, north, east, *others), until=lambda table: table.all_seats[0].last_move_step
    )
    play.resign(table.id, north)
    if lookup.table(table.id).status == "playing":
        play.resign(table.id, east)
    reviews.ask(lookup.table(table.id), north)
    work()
    review = reviews.find(table, north)
    assert (review.failed, review.done, review.total) == (False, 1, 1)


@pytest.mark.parametrize(("code", "said"), [("gains", "gain 1.5 cards more than"), ("mix", ""), (None, "")])
def test_a_review_gives_a_reason_only_where_the_search_measured_a_gap(
    north, east, monkeypatch, client, code, said
):
    game = registry.find("suit-game")
    explainer = replace(
        game.explainer,
        measure=lambda view, move, others, rng: code and Evidence(code, others[0], {"more": 1.5}),
    )

    def king_is_best(view, moves, rng):
        return {each: 2 * (each == "play K") for each in moves}

    monkeypatch.setattr(registry, "VERSIONS", (replace(game, appraise=king_is_best, explainer=explainer),))
    table = play.resign(move(start_table("suit-game", north, east), north, "play 5").id, east)
    reviews.ask(table, north)
    work()
    (finding,) = reviews.findings(reviews.find(table, north))
    assert finding.reason == (said and f"The bot expects “Play the King” to {said} “Play the 5”.")
    client.force_login(north)
    assert finding.reason in client.get(f"/tables/{table.id}/review/").text
