"""A short seeded trial on each stack, with one round of every fault."""

from random import Random

import pytest

from tests.faults import checks, faults, trial
from tests.faults.rig import STACKS, running

# With this seed the web process is still up when the database fails, so that requests meet the failure.
SEED = 13


@pytest.mark.parametrize("stack_name", STACKS)
def test_nothing_is_lost_to_a_round_of_every_fault(stack_name, tmp_path, head_start):
    plan = faults.schedule(stack_name, Random(SEED), rounds=1, gap=0.8)
    with running(stack_name, tmp_path, head_start, KINGPOST_SWEEP_SECONDS=0.5, KINGPOST_MAIL_DELAY=1) as rig:
        try:
            ledger = trial.run(rig, plan, SEED, pace=0.1)
            assert checks.problems(rig, ledger) == []
            assert ledger.statuses()[503], "No request met a fault."
            assert_that_each_check_sees_its_damage(rig, ledger)
        finally:
            print(rig.site.log()[-20_000:])


def assert_that_each_check_sees_its_damage(rig, ledger):
    altered, unfinished, rescored, unannounced, *_ = ledger.played
    rig.sql("UPDATE games_entry SET move = 'other' WHERE table_id = ? AND \"by\" = 'player'", altered)
    rig.sql("UPDATE games_table SET status = 'playing' WHERE id = ?", unfinished)
    rig.sql("UPDATE games_table SET winners = '[]', fault = 'made up' WHERE id = ?", rescored)
    rig.sql("DELETE FROM games_notice WHERE table_id = ?", unannounced)
    rig.sql("UPDATE games_fixture SET result = 'void', round = 1, home = '[0]', away = '[1]'")
    rig.sql("UPDATE games_hostedtable SET kind = 'club'")
    rig.smtp.messages.clear()
    rig.phone.messages.clear()
    ledger.answers.append((500, "/"))
    found = "\n".join(checks.problems(rig, ledger))
    for words in (
        "in the log 0 times",
        "nobody sent",
        f"{altered} does not replay",
        f"{unfinished} did not finish",
        f"{rescored} replays to another result",
        "has 0 notices",
        "points that its tables did not give",
        "made a fixture twice",
        "belongs to no fixture",
        "was not mailed",
        "was not pushed",
        "marked as faulty",
        "answered 500",
    ):
        assert words in found


def test_a_seed_fixes_the_faults_and_a_round_has_every_kind():
    plans = [faults.schedule(stack, Random(SEED), 1, 1) for stack in STACKS]
    assert plans == [faults.schedule(stack, Random(SEED), 1, 1) for stack in STACKS]
    assert plans != [faults.schedule(stack, Random(SEED + 1), 1, 1) for stack in STACKS]
    assert {fault.kind for plan in plans for part in plan for fault in part} == set(faults.KINDS)
