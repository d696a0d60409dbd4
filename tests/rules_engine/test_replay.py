"""`kingpost replay`: its output, its messages and its exit status."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rules_engine import records
from rules_engine.commands.replay import main
from tests.harness.environment import ROOT
from tests.rules_engine.recorded import ROLL, SAMPLES, expected_steps, record

# -S leaves out every installed package, so the command runs on the standard library alone.
PROGRAM = "import sys; from rules_engine.commands.replay import main; sys.exit(main(sys.argv[1:]))"
COMMAND = [sys.executable, "-S", "-c", PROGRAM]


def last_step(path):
    return (
        expected_steps(path)
        .splitlines(keepends=True)[-1]
        .replace("}", ', "seed_hash": null, "verified": false}')
    )


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_gives_exactly_its_steps(path, capsys):
    assert main(["--steps", str(path)]) == 0
    assert capsys.readouterr() == (expected_steps(path), "")


def test_each_file_gets_one_line_for_its_last_position(capsys):
    assert main(list(map(str, SAMPLES))) == 0
    assert capsys.readouterr().out == "".join(map(last_step, SAMPLES))


def test_a_bad_file_gets_one_message_and_the_rest_are_still_checked(tmp_path, capsys):
    bad = tmp_path / "bad.json"
    bad.write_text(json.dumps(record(*ROLL, *ROLL)))
    assert main([str(bad), str(SAMPLES[0])]) == 1
    cause = "It is not this seat's turn: the game awaits seat 1."
    message = f'kingpost replay: {bad}: Log entry 3 (seat 0, "roll"): {cause}\n'
    assert capsys.readouterr() == (last_step(SAMPLES[0]), message)


def test_the_steps_before_a_bad_entry_are_printed(tmp_path, capsys):
    bad = tmp_path / "bad.json"
    bad.write_text(json.dumps(record(*ROLL, *ROLL)))
    assert main([str(bad), "--steps"]) == 1
    assert [json.loads(line)["scores"] for line in capsys.readouterr().out.splitlines()] == [[0, 0], [1, 0]]


def make_huge(path):
    path.touch()
    os.truncate(path, records.LARGEST_FILE * 8)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (Path.mkdir, "is a folder"),
        (lambda path: path.symlink_to(os.devnull), "is a device"),
        (lambda path: path.symlink_to(path), "symbolic links"),
        (os.mkfifo, "is empty"),
        (make_huge, "too large"),
    ],
)
def test_a_path_that_holds_no_record_gets_one_line(make, cause, tmp_path, capsys):
    path = tmp_path / "two\nlines.json"
    make(path)
    assert main([str(path)]) == 1
    [message] = capsys.readouterr().err.splitlines()
    assert "two\\nlines.json" in message
    assert cause in message


@pytest.mark.parametrize("argv", [[], ["--fast", "game.json"]])
def test_bad_arguments_get_the_usage_in_one_line(argv, capsys):
    assert main(argv) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert message.endswith("Usage: kingpost replay [--steps] FILE...")


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_a_record_can_be_piped_in(name):
    text = SAMPLES[0].read_text()
    done = subprocess.run([*COMMAND, name], input=text, capture_output=True, text=True, cwd=ROOT, check=True)
    assert done.stdout == last_step(SAMPLES[0])


def test_a_closed_pipe_gets_one_line_and_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *SAMPLES], stdout=writer, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    os.close(writer)
    assert done.returncode == 1
    assert done.stderr == "kingpost replay: The output cannot be written: Broken pipe.\n"
