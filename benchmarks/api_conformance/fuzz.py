"""Runs schemathesis against a real site of its own: python -m benchmarks.api_conformance.fuzz [--postgres]"""

import argparse
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.harness.environment import clean_environment
from tests.harness.remote import Remote
from tests.harness.servers import give_postgres
from tests.harness.site import Site

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# The site would try to deliver to whatever hosts the fuzzer made up.
OUTWARD = ["add_webhook", "test_webhook"]
# These would change the table's status while the other routes are still being tested against it.
ENDING = ["resign", "cancel_table", "leave_table", "decline_invitation", "release_table"]


def tables(north: Remote) -> dict[str, str]:
    plan = {"game": "suit-game", "seats": [{"user": "north"}, {"bot": "random"}], "visibility": "public"}
    held = {"waiting": True, "playing": False, "finished": False}
    ids = {stage: north.post("tables/", plan | {"hold": hold})["id"] for stage, hold in held.items()}
    north.post(f"tables/{ids['finished']}/resign/")
    return ids


def fuzz(site: Site, token: str, table_id: str, examples: int, every_route: bool) -> int:
    (site.folder / "schemathesis.toml").write_text(
        f'[parameters]\n"path.id" = "{table_id}"\n"query.wait" = 0\n'
    )
    left_out = OUTWARD if every_route else OUTWARD + ENDING
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/schema/"),
        *("--url", site.url, "--header", f"Authorization: Bearer {token}", "--checks", CHECKS),
        *("--phases", "examples,fuzzing", "--seed", "1", "--max-examples", str(examples), "--no-shrink"),
        *("--generation-database", "none", "--suppress-health-check", "all"),
        *(f"--exclude-operation-id={name}" for name in left_out),
        *([] if every_route else ["--include-path-regex", "/tables/."]),
    ]
    env = clean_environment(no_proxy="*", NO_PROXY="*")
    return subprocess.run(command, cwd=site.folder, env=env, check=False).returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--examples", type=int, default=100, help="for each operation, in each stage")
    asked = parser.parse_args()
    with ExitStack() as stack:
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), KINGPOST_API_RATE="1000/sec")
        if asked.postgres:
            give_postgres(site, stack)
        stack.callback(site.stop)
        site.start()
        token = site.adduser("north")
        staged = tables(Remote(site, token)).items()
        return max(fuzz(site, token, id, asked.examples, stage == "finished") for stage, id in staged)


if __name__ == "__main__":
    sys.exit(main())
