"""The guide to writing a bot is true."""

import doctest
import re

from tests.clients.test_strangers_tools import run
from tests.harness.environment import ROOT
from tests.harness.programs import require

GUIDE = ROOT / "docs/clients/bots.md"


def test_the_guides_files_and_commands_do_what_it_says(api_site, tmp_path):
    require("curl", package="curl")
    require("jq", package="jq")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    script, printed = "", ""
    for kind, text in re.findall(r"```(python|sh|text)\n(.*?)```", GUIDE.read_text(), re.S):
        script += {"python": f"cat >mine.py <<'END'\n{text}END\n", "sh": text}.get(kind, "")
        printed += text * (kind == "text")
    # Nothing can be made under a file, so a command that wanted a data folder would fail.
    variables = {"KINGPOST_DATA_DIR": "/dev/null/data", "KINGPOST_TOKEN": api_site.adduser("north")}
    assert (
        run(["bash", "-euo", "pipefail", "-c", script], tmp_path, SITE=api_site.url, **variables) == printed
    )


def test_the_guides_prompt_is_true():
    failed, tried = doctest.testfile(str(GUIDE), module_relative=False)
    assert (failed, tried > 0) == (0, True)
