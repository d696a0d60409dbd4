"""The outbound pool keeps channels apart, and loses no job while it runs."""

import threading

import pytest

from games.notices.email import smtp
from games.notices.outbound import pool
from games.notices.webhooks import delivering
from tests.harness.programs import wait_for


class Hanging:
    """A job that waits until its server answers."""

    def __init__(self):
        self.begun, self.done, self.answer = [], [], threading.Event()

    def __call__(self, number):
        self.begun.append(number)
        self.answer.wait(30)
        self.done.append(number)


@pytest.fixture
def hanging():
    job = Hanging()
    with pool.running():
        yield job
        job.answer.set()


@pytest.mark.parametrize("lane", [pool.MAIL, pool.WEBHOOKS], ids=lambda lane: lane.name)
def test_a_full_lane_delays_no_other_and_drops_nothing(hanging, monkeypatch, lane):
    numbers, others = list(range(lane.threads + 2)), []
    for number in numbers:
        pool.submit(lane, hanging, number)
    wait_for(lambda: len(hanging.begun) >= lane.threads)
    if lane is pool.MAIL:
        monkeypatch.setattr(delivering, "serve", lambda webhook_id: others.append(webhook_id))
        delivering.submit("one")
    else:
        smtp.submit(lambda user_id: others.append(user_id), 1)
    wait_for(lambda: others, "the other lane's job", timeout=20)
    assert (len(hanging.begun), hanging.done) == (lane.threads, [])
    hanging.answer.set()
    wait_for(lambda: sorted(hanging.done) == numbers)


def test_a_job_submitted_while_it_runs_takes_no_second_thread_and_runs_once_more():
    job = Hanging()
    with pool.running():
        pool.submit(pool.MAIL, job, 1)
        wait_for(lambda: job.begun)
        for number in (1, 1, 1, 2):
            pool.submit(pool.MAIL, job, number)
        wait_for(lambda: len(job.begun) > 1)
        assert job.begun == [1, 2]
        job.answer.set()
        wait_for(lambda: len(job.done) >= 3)
    assert sorted(job.done) == [1, 1, 2]


def test_a_job_that_fails_can_be_submitted_again(caplog):
    attempts = []

    def fail(number):
        attempts.append(number)
        raise ValueError

    with pool.running():
        for count in (1, 2):
            pool.submit(pool.MAIL, fail, 7)
            wait_for(lambda count=count: len(attempts) == count)
    assert caplog.messages == ["The mail job for 7 failed."] * 2


def test_stopping_finishes_what_has_begun_and_leaves_the_rest_to_the_sweep():
    job, lane = Hanging(), pool.Lane("narrow", 1)

    def answer_once_stopped(stopping):
        wait_for(lambda: stopping.stopped)
        job.answer.set()

    with pool.running():
        pool.submit(lane, job, 1)
        pool.submit(lane, job, 2)
        wait_for(lambda: job.begun)
        threading.Thread(target=answer_once_stopped, args=[pool._pool]).start()
    assert job.done == [1]
