"""A real Kingpost site, run through the console command as an operator would run it."""

import email
import email.policy
import subprocess
import sys
from pathlib import Path

from tests.harness.environment import clean_environment
from tests.harness.programs import free_port, require, wait_for

KINGPOST = Path(sys.executable).with_name("kingpost")


class Site:
    """Lives in `folder`. Keywords are environment variables, and `env` may be changed between starts."""

    def __init__(self, folder, program=KINGPOST, **env):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.log_file = self.folder / "site.log"
        self.log_file.touch()
        self.program = program
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {"KINGPOST_DATA_DIR": self.data_dir, **env}
        self.processes = []

    def start(self, role="serve", *arguments, through=()):
        """Start `serve` or a single role, and return its process. One that serves pages is waited for."""
        serves = role in ("serve", "web")
        greetings = self.log().count("Kingpost is running")
        # A lone worker cannot know the address served.
        extra = {} if serves else {"KINGPOST_SITE_URL": self.url}
        with self.log_file.open("ab") as log:
            process = subprocess.Popen(
                [self.program, *through, role, *arguments, *(["--port", str(self.port)] if serves else [])],
                env=clean_environment(**extra | self.env),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        if serves:
            wait_for(
                lambda: process.poll() is not None or self.log().count("Kingpost is running") > greetings,
                "the site to start",
            )
            assert process.poll() is None, f"kingpost {role} ended:\n{self.log()}"
        return process

    def stop(self):
        """Stop all that was started, as SIGTERM does, and return the exit statuses."""
        processes, self.processes = self.processes, []
        for process in processes:
            process.terminate()
        try:
            return [process.wait(20) for process in processes]
        finally:
            for process in processes:
                process.kill()

    def children(self):
        """What the supervisors are running, as {"web": pid, "worker --queue bots": pid, ...}."""
        parents = {str(process.pid) for process in self.processes}
        listing = subprocess.check_output(
            [require("ps", package="procps"), "-Aww", "-o", "pid=,ppid=,args="], text=True
        )
        found = {}
        for pid, parent, *words in map(str.split, listing.splitlines()):
            if parent in parents and str(self.program) in words:
                role = words[words.index(str(self.program)) + 1 :]
                number = [word for word in role if word.startswith(("--number", "--prepare"))]
                found[" ".join(role[:3] if role[0] == "worker" else role[:1] + number)] = int(pid)
        return found

    def command(self, *arguments, check=True):
        """Run `kingpost ARGUMENTS` with this site's settings, and return the completed process."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            env=clean_environment(**{"KINGPOST_SITE_URL": self.url} | self.env),
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def adduser(self, name):
        """Create a verified account at NAME@example.org, and return its API token."""
        return self.command("adduser", name, f"{name}@example.org", "--token").stdout.splitlines()[-1]

    def saved_mail(self):
        paths = sorted((self.data_dir / "mail").glob("*.eml"))
        return [email.message_from_bytes(path.read_bytes(), policy=email.policy.default) for path in paths]

    def log(self):
        return self.log_file.read_text(errors="replace")
