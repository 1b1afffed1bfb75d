"""The manual speaks of the product as it is."""

import doctest
import re
from pathlib import Path

import pytest

from tests.commands import COMMANDS, GROUPS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "scans/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"(?:\]\(|src=\")(?!http)([^)#\"]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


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
