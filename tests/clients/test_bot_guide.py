"""The guide to writing a bot is true, and the runner outlasts a restart of the site."""

import doctest
import re
import subprocess

from tests.clients.test_strangers_tools import PROGRAMS, run
from tests.harness.environment import ROOT, clean_environment
from tests.harness.programs import require, wait_for
from tests.harness.remote import Remote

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


def test_the_runner_plays_on_after_the_site_is_killed(make_site, tmp_path):
    site = make_site()
    web = site.start("web")
    person, token = Remote(site, site.adduser("north")), site.adduser("east")
    command = [PROGRAMS / "kingpost", "bot", ROOT / "examples/four_kingdoms_bot.py", "--site", site.url]
    log = tmp_path / "bot.log"
    environment = clean_environment(KINGPOST_TOKEN=token, no_proxy="*")
    with log.open("w") as output, subprocess.Popen(command, env=environment, stderr=output) as bot:
        try:
            wait_for(lambda: "is playing as east" in log.read_text(), "the bot to start")
            web.kill()
            wait_for(lambda: "Waiting to try again" in log.read_text(), "the bot to miss the site")
            site.start("web", "--no-migrate")
            table = person.post(
                "tables/", {"game": "suit-game", "seats": [{"user": "north"}, {"user": "east"}]}
            )
            wait_for(lambda: person.get(f"tables/{table['id']}/")["waiting_on"] == [0], "the bot to move")
        finally:
            bot.kill()
