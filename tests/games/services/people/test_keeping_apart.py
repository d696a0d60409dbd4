"""A block and a suspension hold at every table, and strangers cause only so much mail."""

import pytest
from django.core.management import call_command

from accounts import bots
from accounts.models import User
from games.domain.refusals import Forbidden, Invalid
from games.models import Notice
from games.models.blocks import Block
from games.services.locked import admission
from games.services.opening import lobby, rematches
from games.services.people import blocks, deletion, reports
from games.services.playing import play, slow_players, talk
from games.store import lookup
from tests.cast import make_user, move, open_table, play_on, seen_by, start_table, work
from tests.games.api.client import Api


def now(table):
    return lookup.table(table.id)


def waiting_with(host, guest):
    table = open_table("suit-game", host, None, None, visibility="public")
    return lobby.join(table.id, guest)


@pytest.fixture
def operator(client, db):
    client.force_login(User.objects.create_user("operator", is_staff=True))
    return client


def set_active(operator, user, active):
    operator.post(f"/admin/accounts/user/{user.pk}/change/", {"is_active": "on"} if active else {})


def test_a_host_who_blocks_someone_puts_them_out(north, east, south):
    table = waiting_with(north, east)
    blocks.block(north, east)
    assert lobby.join(table.id, south).names == ["north", "south", "Open seat"]
    assert not north.notices.exists()


def test_a_block_cannot_put_someone_out_of_another_persons_table(north, east, south):
    table = lobby.join(open_table("suit-game", north, east, south, None).id, east)
    blocks.block(east, south)
    assert now(table).names == ["north", "Open seat", "south", "Open seat"]


def test_a_block_reaches_the_bot_accounts_of_both(north, east):
    table = waiting_with(bots.create(north, "n-engine"), bots.create(east, "e-engine"))
    blocks.block(east, north)
    assert now(table).names == ["n-engine", "Open seat", "Open seat"]


@pytest.mark.parametrize("host_blocks", [True, False])
def test_a_block_withdraws_an_invitation_and_its_mail(north, east, host_blocks, mailoutbox):
    table = open_table("jocasta", north, east)
    blocks.block(*((north, east) if host_blocks else (east, north)))
    work()
    assert now(table).names == ["north", "Open seat"]
    assert [mail.to for mail in mailoutbox] == ([] if host_blocks else [[north.email]])


def test_no_table_starts_before_a_stored_block_has_reached_it(north, east, south):
    table = waiting_with(north, east)
    Block.objects.create(by=north, blocked=east)
    table = lobby.join(table.id, south)
    assert (table.status, table.names) == ("waiting", ["north", "Open seat", "south"])


def test_only_the_blocker_is_told_of_a_block(north, east):
    blocks.block(north, east)
    with pytest.raises(Invalid, match="You have blocked east"):
        open_table("jocasta", north, east)
    with pytest.raises(Invalid, match=r"^north cannot sit"):
        open_table("jocasta", east, north)


def test_a_blocked_opponent_causes_turns_but_no_nudge(north, east):
    table = start_table("john-o-groats", north, east)
    blocks.block(north, east)
    slow_players.poke(table.id, east, 0)
    assert set(north.notices.values_list("kind", flat=True)) == {"started", "your_turn"}
    assert seen_by(table, east).table.all_seats[0].poked_by


def test_a_block_hides_the_chat_of_their_bot_accounts(north, east):
    engine = bots.create(east, "engine")
    table = start_table("jocasta", north, engine)
    talk.say(table.id, engine, "A rude remark")
    assert talk.lines(now(table), north).count() == 1
    blocks.block(north, east)
    assert not talk.lines(now(table), north)


def test_blocking_whoever_i_offered_a_rematch_calls_it_off_without_mail(north, east):
    old = play.resign(start_table("jocasta", north, east).id, east)
    offered = rematches.rematch(old.id, north)
    blocks.block(north, east)
    assert now(offered).status == "cancelled"
    assert not north.notices.filter(table=offered).exists()


def test_joining_and_leaving_over_and_over_mails_the_host_only_a_few_times(north, east):
    table = open_table("suit-game", north, None, None, visibility="public")
    for _ in range(6):
        lobby.leave(lobby.join(table.id, east).id, east)
    assert north.notices.filter(mail="pending").count() == table.players


def test_strangers_share_one_limit_that_does_not_shut_out_friends(north, east, monkeypatch):
    monkeypatch.setattr(admission, "INVITATION_MAILS_A_DAY", 2)
    start_table("jocasta", north, east)
    for number in range(4):
        open_table("jocasta", make_user(f"stranger{'abcd'[number]}"), north)
    mailed = Notice.objects.filter(user=north, kind="invited", mail="pending")
    assert mailed.count() == 2
    open_table("jocasta", east, north)
    assert mailed.count() == 3


def test_a_suspended_member_leaves_the_lobby_and_holds_up_no_game(operator, north, east, south):
    own = open_table("jocasta", east, None, visibility="public")
    of_bot = open_table("jocasta", bots.create(east, "engine"), None, visibility="public")
    joined = waiting_with(north, east)
    running = start_table("john-o-groats", east, north, clock=None)
    set_active(operator, east, False)
    assert [now(table).status for table in (own, of_bot)] == ["cancelled"] * 2
    assert now(joined).names == ["north", "Open seat", "Open seat"]
    assert "east is suspended" in seen_by(running, north).latest(1)[0].text
    with pytest.raises(Invalid):
        open_table("jocasta", south, User.objects.get(username="engine"))
    assert play_on(running, until=lambda table: table.all_seats[0].awaits_person).status == "finished"
    call_command("verify")


def test_a_member_whose_suspension_is_lifted_takes_their_seat_back(operator, north, east):
    table = start_table("john-o-groats", east, north)
    for active in (False, False, True):
        set_active(operator, east, active)
    assert sum("suspended" in step.text for step in seen_by(table, east).history()) == 1
    assert move(table, east).all_seats[0].stand_in == ""


def test_a_table_that_a_suspension_has_yet_to_reach_is_not_listed_and_never_starts(north, east):
    table = open_table("jocasta", east, None, visibility="public")
    User.objects.filter(pk=east.pk).update(is_active=False)
    assert table.id not in Api(north).get("lobby/").text
    assert lobby.join(table.id, north).status == "cancelled"
    with pytest.raises(Forbidden):
        lobby.join(open_table("jocasta", north, None, visibility="public").id, east)


def test_an_operator_cannot_be_suspended_from_the_admin(operator):
    set_active(operator, User.objects.get(), False)
    assert User.objects.get().is_active


def test_the_command_lets_a_suspended_operator_back_in(operator):
    User.objects.update(is_active=False)
    call_command("makeoperator", "Operator")
    assert User.objects.get().is_active


def test_a_report_names_its_table_and_keeps_the_chat_of_a_deleted_account(operator, north, east):
    table = start_table("jocasta", north, east)
    talk.say(table.id, east, "A rude remark")
    talk.say(table.id, north, "A calm answer")
    url = f"/admin/games/report/{reports.report(north, east, '', table.id).pk}/change/"
    assert f"Jocasta, playing, {table.id}" in operator.get("/admin/games/report/").text
    assert "A rude remark" in operator.get(url).text
    deletion.delete_account(east)
    page = operator.get(url).text
    assert "A rude remark" in page and "A calm answer" not in page
