"""The manual speaks of the product as it is."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.commands import COMMANDS, GROUPS

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), ROOT / "scans/README.md", *ROOT.glob("docs/**/*.md")]
PAGES.sort()
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def test_the_manual_covers_every_command():
    assert [path for path in COMMANDS if f"familles {path}" not in MANUAL] == []


@pytest.mark.parametrize("path", COMMANDS)
def test_every_flag_in_the_manuals_commands_exists(familles, path):
    lines = re.findall(rf"familles {path}\b([^`|#\n]*)", MANUAL)
    offered = set(re.findall(r"--[a-z-]+", familles(*path.split(), "--help").out))
    assert set(re.findall(r"--[a-z-]+", " ".join(lines))) <= offered


def test_every_command_in_the_manual_exists():
    named = re.findall(rf"familles ((?:{'|'.join(GROUPS)}) [a-z]+)", MANUAL)
    assert set(named) <= set(COMMANDS)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_a_file_and_its_heading(page):
    for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / (name or page.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("name", ["README.md", "docs/collection.md", "docs/scripting.md"])
def test_a_pages_first_example_prints_what_it_shows(familles, monkeypatch, name):
    monkeypatch.chdir(ROOT)
    example = re.search(r"```console\n(.*?)```", (ROOT / name).read_text("utf-8"), re.DOTALL)[1]
    for step in example.split("$ familles ")[1:]:
        line, _, shown = step.partition("\n")
        result = familles(*shlex.split(line))
        printed = iter(each.rstrip() for each in result.out.splitlines())
        assert result.status == 0
        assert [each for each in shown.splitlines() if each != "…" and each not in printed] == []


def test_the_python_example_runs():
    result = doctest.testfile(str(ROOT / "docs/scripting.md"), False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_no_command_holds_a_character_that_powershell_would_act_on():
    """Unquoted, it drops what follows # or ;. A comment after two spaces is meant."""
    examples = [example for each in COMMANDS.values() for example in each.epilog.splitlines()]
    lines = [*examples, *re.findall(r"(?:^|`)(familles [^`\n]*)", MANUAL, re.MULTILINE)]
    bare = (re.sub(r'"[^"]*"|\s\s#.*', "", line) for line in lines)
    assert [line for line in bare if re.search("[#;]", line)] == []
