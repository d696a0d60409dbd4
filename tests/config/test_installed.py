"""The package, installed outside the checkout, serves the same site."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import pytest
import requests
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.harness.environment import ROOT
from tests.harness.programs import require, wait_for

PACKAGED = ("config", "accounts", "games", "rules_engine", "templates", "requirements")
# The build backend is among the development pins, so nothing here needs a network.
PIP_OPTIONS = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def as_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", *PIP_OPTIONS, "--wheel-dir", source / "dist", source)
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    git = require("git", package="git")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Snapshot"]):
        run(git, *identity, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def dependencies(distribution, extras=()):
    """What it needs, and what those need in turn."""
    for needs in map(Requirement, distribution.requires or []):
        if not needs.marker or any(needs.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield needs
            yield from dependencies(metadata.distribution(needs.name), needs.extras)


def install(package, venv):
    """Install into a new environment, and lend it only the dependencies that the package declares."""
    ours = Path(sysconfig.get_path("purelib"))
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    theirs = next(venv.glob("lib/python*/site-packages"))
    (theirs / "build-tools.pth").write_text(str(ours))
    run(venv / "bin/python", "-m", "pip", "install", *PIP_OPTIONS, "--ignore-installed", package)
    (theirs / "build-tools.pth").unlink()
    [installed] = metadata.distributions(name="kingpost", path=[str(theirs)])
    assert not any("==" in str(Requirement(line).specifier) for line in installed.requires)
    needed = set(dependencies(installed))
    assert "pytest" not in {canonicalize_name(needs.name) for needs in needed}
    for needs in needed:
        assert metadata.version(needs.name) in needs.specifier
    for top in {file.parts[0] for needs in needed for file in metadata.files(needs.name)} - {".."}:
        (theirs / top).symlink_to(ours / top)
    return venv / "bin/kingpost"


def copy_source(source):
    for name in PACKAGED:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    return source


@pytest.mark.parametrize("pack", [as_wheel, as_git_url])
def test_an_installed_site_has_its_templates_static_files_and_workers(make_site, tmp_path, pack):
    source = copy_source(tmp_path / "source")
    program = install(pack(source), tmp_path / "venv")
    site = make_site(brand_new=True, program=program, KINGPOST_SWEEP_SECONDS="0.2")
    shutil.rmtree(source)
    for name in ("config", "games", "rules_engine"):
        (site.folder / f"{name}.py").write_text(
            "raise SystemExit('The working folder shadowed the package.')"
        )
    site.start()

    page = requests.get(f"{site.url}/accounts/login/", timeout=30)
    assert page.status_code == 200
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    paths = re.findall(r'"(/static/[^"]+\.(?:css|js))"', page.text)
    assert any(path.startswith("/static/kingpost/") for path in paths)
    files = [requests.get(site.url + path, timeout=30) for path in paths]
    assert all(file.ok and "immutable" in file.headers["Cache-Control"] for file in files)
    assert "Content-Encoding" in max(files, key=lambda file: len(file.content)).headers
    wait_for(lambda: all(requests.get(f"{site.url}/healthz", timeout=30).json().values()), "the workers")
