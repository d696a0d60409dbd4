"""The docs point only at things that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "benchmarks/README.md"])
FOLDERS = "accounts|benchmarks|config|docs|examples|games|requirements|rules_engine|templates|tests"
# A path from the repository's root. One with a <placeholder> is checked as far as the placeholder.
PATH = re.compile(rf"(?<![\w/.-])(?:{FOLDERS})/[\w./*@-]*[\w/*]")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link's file and anchor."""
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / name).resolve() if name else page, anchor


@every_page
def test_links_lead_to_a_file_and_a_heading(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


@every_page
def test_repository_paths_exist(page):
    without_links = re.sub(r"\]\([^)]*\)", "]", page.read_text())
    paths = PATH.findall(without_links)
    assert [path for path in paths if not any(ROOT.glob(path.rstrip("/")))] == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {target for target, _ in links(page) if target in PAGES and target not in reached}
    assert set(ROOT.glob("docs/**/*.md")) - set(reached) == set()


def test_pages_that_the_code_names_exist():
    sources = [
        ROOT / "Dockerfile",
        *(path for name in FOLDERS.split("|") for path in ROOT.glob(f"{name}/**/*.py")),
    ]
    named = {name for path in sources for name in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text())}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
