"""After a restore, nothing that was given out since the backup passes as current."""

import io

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core import mail
from django.core.management import call_command
from django.utils import timezone

from games.domain.clock import Clock
from games.models import Entry, Notice, Seat, Table
from games.models.webhooks import Webhook
from games.notices import feed
from games.notices.email.reply_addresses import reply_address
from games.notices.webhooks import managing
from games.replies.receiving import Disposition, receive
from games.services.playing import talk
from tests.cast import make_user, move, seen_by, start_table
from tests.games.api.client import Api, problem
from tests.games.notices.email.outbox import letters, reply
from tests.games.web.forms.sending import browser_of, form_on

# Every test starts at the same instant, so the ids that an earlier one skipped to must go.
pytestmark = pytest.mark.django_db(transaction=True, reset_sequences=True)


def run(*arguments):
    call_command(*map(str, arguments), stdout=io.StringIO())


@pytest.fixture
def back_up(tmp_path, wait):
    """Makes a backup, and gives the function that restores it a minute later."""

    def restore(*flags):
        wait(minutes=1)
        run("restore", tmp_path / "site.backup", "--replace", *flags)

    def back_up():
        run("backup", tmp_path / "site.backup")
        return restore

    with pytest.MonkeyPatch.context() as patch:
        # `wait` keeps the heartbeat fresh, and a restore would wait for it to stop.
        patch.setattr("games.work.heartbeat.is_beating", lambda: False)
        yield back_up


@pytest.fixture
def table(wait, north, east):
    return start_table("suit-game", north, east)


def play_trick(table, north, east, card):
    for user in (north, east):
        move(table, user, f"play {card}")


def moves_made(table):
    return Entry.objects.filter(table=table, kind="move").count()


def test_no_lost_prompt_plays_however_often_the_backup_is_restored(table, north, east, back_up, client):
    api = Api(north)
    client.force_login(north)
    held = api.table(table)["prompt"]
    play_trick(table, north, east, "A")
    restore, lost = back_up(), []
    for card in "23":
        play_trick(table, north, east, card)
        lost.append(api.table(table)["prompt"])
        restore()
    play_trick(table, north, east, "4")

    for prompt in lost:
        assert problem(api.move(table, "play K", prompt)) == (409, "stale_prompt")
        queued = api.put(f"tables/{table.id}/queue/", {"moves": ["play K"], "prompt": prompt})
        assert problem(queued) == (409, "stale_prompt")
        page = client.post(f"/tables/{table.id}/move/", {"move": "play K", "prompt": prompt}, follow=True)
        assert "your move was not made" in page.text
    assert api.move(table, "play A", held).status_code == 200
    assert moves_made(table) == 4
    assert api.move(table, "play K").status_code == 200
    run("verify")


def test_a_reply_to_a_lost_mail_is_refused_and_new_mail_has_new_ids(
    settings, wait, table, north, east, back_up
):
    settings.KINGPOST_REPLY_ADDRESS = "play@example.org"
    wait(minutes=5)
    held = reply(letters(north)[-1], "play A")
    assert receive(held) is Disposition.PLAYED
    restore, lost = back_up(), []
    for card in "23":
        move(table, east, f"play {card}")
        wait(minutes=5)
        lost.append(letters(north)[-1])
        restore()
    move(table, east, "play 4")
    wait(minutes=5)
    current = letters(north)[-1]

    assert "restored from a backup" in current.body
    # A mailbox drops a mail whose Message-ID it has seen.
    assert len({letter.extra_headers["Message-ID"] for letter in mail.outbox}) == len(mail.outbox)
    assert [receive(reply(letter, "play K")) for letter in lost] == [Disposition.REFUSED] * 2
    assert receive(held) is Disposition.REPEATED
    assert receive(reply(current, "play K")) is Disposition.PLAYED


def test_no_lost_cursor_skips_anything(table, north, east, back_up):
    # The feed has never been read, so the backup knows nothing of where it stands.
    api, at = Api(north), f"tables/{table.id}"
    restore, lost = back_up(), []
    for _ in range(2):
        play_trick(table, north, east, "2")
        talk.say(table.id, east, "Lost")
        now = api.table(table)
        lost.append(
            (
                api.get("events/?after=now").json()["cursor"],
                api.get(f"{at}/history/?limit=2").json()["next"],
                f"{at}/history/?cursor={now['history_length']}&timeline={now['timeline']}",
                api.get(f"{at}/chat/").json()["results"][-1]["number"],
            )
        )
        restore()
    assert problem(api.get(f"{at}/history/?cursor={now['history_length']}")) == (410, "cursor_expired")
    fresh = api.get("events/?after=now").json()["cursor"]
    for card in "345":
        play_trick(table, north, east, card)
        talk.say(table.id, east, card)

    for events, next_page, steps, chat in lost:
        for address in (f"events/?after={events}", next_page, steps):
            assert problem(api.get(address)) == (410, "cursor_expired")
        assert [line["text"] for line in api.everything(f"{at}/chat/?cursor={chat}")] == list("345")
    assert len(api.get(f"events/?after={fresh}").json()["results"]) == 3
    assert len(api.everything(f"{at}/history/?limit=2")) == api.table(table)["history_length"]


def test_a_webhook_goes_on_with_events_whose_ids_are_new(table, north, east, back_up):
    managing.add(north, "https://hooks.example.org/kingpost")
    # Switched off, so that nothing is posted.
    Webhook.objects.update(active=False)
    restore = back_up()
    play_trick(table, north, east, "2")
    lost = feed.head(north.pk).last
    restore()
    feed.head(north.pk)
    [notice] = feed.following(north.pk, Webhook.objects.get().cursor)
    assert (notice.kind, notice.number > lost) == ("your_turn", True)


def test_a_lost_verification_link_verifies_nobody_else(back_up):
    restore = back_up()
    link = EmailConfirmationHMAC(EmailAddress.objects.get(user=make_user("lost", verified=False))).key
    restore()
    make_user("newcomer", verified=False)
    assert EmailConfirmationHMAC.from_key(link) is None


def test_a_player_whose_move_was_lost_is_told_and_has_the_whole_turn_again(wait, north, east, back_up):
    table = start_table("suit-game", north, east, clock=Clock(86400))
    whole_turn = seen_by(table, north).deadline - timezone.now()
    wait(hours=23)
    restore = back_up()
    move(table, north)
    restore()
    seen = seen_by(table, north)
    assert (seen.deadline - timezone.now(), seen.seat.warnings_given) == (whole_turn, 0)
    assert Notice.objects.filter(user=north, kind="your_turn", turn=seen.seat.turn, mail="pending").exists()


def test_a_damaged_table_does_not_stop_a_restore(table, back_up):
    Table.objects.update(snapshot="")
    Entry.objects.all().delete()
    back_up()()
    assert Table.objects.get().timeline


def test_when_nothing_was_lost_prompts_and_cursors_stand(table, north, back_up):
    api = Api(north)
    before, cursor = api.table(table), api.get("events/?after=now").json()["cursor"]
    back_up()("--nothing-lost")
    assert api.table(table) == before
    assert api.get(f"events/?after={cursor}").status_code == 200


def test_a_table_that_was_never_restored_has_the_prompts_and_reply_addresses_of_the_first_release(settings):
    settings.KINGPOST_REPLY_ADDRESS, settings.SECRET_KEY = "play@example.org", "a key"
    seat = Seat(table=Table(id="abcdefghjkmnpqrs"), number=1, prompt_number=7, user_id=3)
    assert (seat.prompt, reply_address(seat, ())) == (
        "e0777a72b9598fd4",
        "play+abcdefghjkmnpqrs100007e3b0wshcvthsah6jc54e@example.org",
    )


def test_a_form_whose_effect_was_undone_runs_again(table, north, back_up):
    client = browser_of(north)
    form = form_on(client, f"/tables/{table.id}/resign/")
    restore = back_up()
    form.send(client)
    restore()
    assert Table.objects.get().status == "playing"
    form.send(client)
    assert Table.objects.get().status == "finished"
