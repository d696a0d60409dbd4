"""The `kingpost` command on a broker that sends every task twice while the file `twice` exists.

The site's folder holds that file, and `echoes`, which lists each run of such a task.
"""

from pathlib import Path

from celery import signals
from kombu import Producer

from config import cli

SWITCH, RUNS = "twice", "echoes"
publish_once = Producer.publish


def publish(producer, *args, headers, **options):
    if Path(SWITCH).exists():
        headers = headers | {"echoed": True}
        publish_once(producer, *args, headers=headers, **options)
    return publish_once(producer, *args, headers=headers, **options)


def note_run(task_id, task, **_signal):
    if task.request.get("echoed"):
        with Path(RUNS).open("a") as runs:
            print(task_id, file=runs)


def main():
    Producer.publish = publish
    signals.task_postrun.connect(note_run)
    return cli.main()
