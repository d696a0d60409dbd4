"""What must hold after the faults. Each check yields a sentence for everything that is wrong."""

from collections import Counter

from rules_engine import records, rounds
from rules_engine.errors import RulesError
from tests.faults import tournaments
from tests.faults.clients import Client


def moves(rig, ledger):
    rows = rig.sql("SELECT table_id, prompt, move FROM games_entry WHERE kind = 'move' AND \"by\" = 'player'")
    logged = Counter(((table_id, prompt), move) for table_id, prompt, move in rows)
    for key, move in ledger.acknowledged.items():
        if logged[key, move] != 1:
            yield f"An acknowledged move is in the log {logged[key, move]} times: {move} at {key}."
    for key, move in logged:
        if ledger.sent.get(key) != move:
            yield f"The log has a move that nobody sent: {move} at {key}."


def tables(rig, ledger):
    """Every table has finished, its record replays to the same result, and each turn in it has one notice."""
    for table_id, name in ledger.played.items():
        client = Client(rig, ledger, name)
        table = client.call("GET", f"tables/{table_id}/")
        if table["status"] != "finished":
            yield f"Table {table_id} did not finish."
            continue
        try:
            record = client.once("GET", f"/api/v1/tables/{table_id}/record/").json()
            steps = list(records.transitions(records.parse(record)))
        except RulesError as error:
            yield f"Table {table_id} does not replay: {error}"
            continue
        end = steps[-1].position
        if (end.over, list(end.scores), list(end.winners)) != (True, table["scores"], table["winners"]):
            yield f"Table {table_id} replays to another result."
        told = Counter((seat, turn) for seat, turn, _ in _turn_notices(rig, table_id))
        for turn in sorted(_turns_played(record, steps)):
            if told[turn] != 1:
                yield f"A turn has {told[turn]} notices: seat and turn {turn} at {table_id}."


def _turns_played(record, steps):
    """The seat and number of each turn in which a person moved, worked out from the rules alone."""
    turns, played = Counter(steps[0].position.waiting_on), set()
    owed = {seat: set(steps[0].position.rounds_awaiting(seat)) for seat in turns}
    lines = [line for line in record["log"] if "move" in line]
    for line, before, after in zip(lines, steps[:-1], steps[1:], strict=True):
        mover = line["seat"]
        if line["by"] == "player":
            played.add((mover, turns[mover]))
        owed[mover].discard(rounds.round_of(after.move))
        going_on = set(before.position.waiting_on) - (set() if after.same_turn or owed[mover] else {mover})
        for seat in set(after.position.waiting_on) - going_on:
            turns[seat] += 1
            owed[seat] = set(after.position.rounds_awaiting(seat))
    return played


def _turn_notices(rig, table_id):
    return rig.sql(
        "SELECT s.number, n.turn, n.mail FROM games_notice n JOIN games_seat s USING (table_id, user_id) "
        "WHERE table_id = ? AND n.kind = 'your_turn'",
        table_id,
    )


def open_turns(rig, ledger):
    rows = rig.sql("SELECT table_id FROM games_notice WHERE kind = 'your_turn' AND mail = 'sent'")
    marked = Counter(table_id for (table_id,) in rows)
    bodies = [mail.get_body(["plain"]).get_content() for mail in rig.smtp.to("east@example.org")]
    about_turns = "".join(body for body in bodies if "your turn" in body.lower())
    for table_id in ledger.left_open:
        if marked[table_id] != 1 or table_id not in about_turns:
            yield f"The open turn at {table_id} was not mailed."
    pushed = {one["tag"] for one in rig.phone.notifications if one["title"].startswith("Your turn")}
    for table_id in ledger.left_open:
        if table_id not in pushed:
            yield f"The open turn at {table_id} was not pushed."


def damage(rig, ledger):
    """The operator is told of the corrupt table, and of no other."""
    marked = {table_id for (table_id,) in rig.sql("SELECT id FROM games_table WHERE fault <> ''")}
    if marked != set(ledger.damaged):
        yield f"The tables marked as faulty are {sorted(marked)}, not {ledger.damaged}."


def answers(rig, ledger):
    for (status, path), count in Counter(ledger.answers).items():
        if status >= 500 and status != 503:
            yield f"{path} answered {status}, {count} times."


def problems(rig, ledger):
    every_check = (moves, tables, tournaments.check, open_turns, damage, answers)
    return [found for check in every_check for found in check(rig, ledger)]
