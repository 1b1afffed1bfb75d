"""Every message and help text exists in French."""

import ast
import pkgutil
import re
from collections import Counter
from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

import collection
from collection.core.errors import FamillesError
from collection.core.language import _, ngettext, pgettext, speaking, system_language
from tests.commands import COMMANDS, GROUPS

PACKAGE = Path(collection.__file__).parent
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def texts_in_python(path):
    """Babel would miss the calls inside f-strings."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        name = getattr(getattr(node, "func", None), "id", None)
        if name in KEYWORDS and isinstance(node.args[0], ast.Constant):
            if name == "pgettext":
                yield node.args[0].value, node.args[1].value
            else:
                yield None, node.args[0].value


def texts_in_source():
    for path in PACKAGE.rglob("*.py"):
        yield from texts_in_python(path)
    for suffix, method in (("html", "jinja2.ext:babel_extract"), ("js", "javascript")):
        for path in PACKAGE.rglob(f"*.{suffix}"):
            for _line, text, _comments, context in extract_from_file(method, path, KEYWORDS):
                yield context, text if isinstance(text, str) else text[0]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def read_messages():
    for path in sorted(PACKAGE.glob("core/locale/fr/*.po")):
        with path.open("rb") as source:
            yield from (message for message in read_po(source) if message.id)


MESSAGES = list(read_messages())
TRANSLATED = Counter((message.context, forms(message.id)[0]) for message in MESSAGES)


def test_every_text_has_one_translation_and_none_is_stale():
    used = set(texts_in_source())
    assert used - set(TRANSLATED) == set()
    assert set(TRANSLATED) - used == set()
    assert [text for text, count in TRANSLATED.items() if count > 1] == []


def test_a_text_that_has_a_plural_is_translated_with_it():
    calls = (
        node
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if getattr(getattr(node, "func", None), "id", None) == "ngettext"
    )
    texts = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert texts - {message.id[0] for message in MESSAGES if message.pluralizable} == set()


def test_translations_keep_their_placeholders_and_flags():
    def slots(texts):
        return set(re.findall(r"\{\w*|%\(\w+\)|--[a-z][a-z-]+", " ".join(forms(texts))))

    assert [m.id for m in MESSAGES if not all(forms(m.string)) or m.fuzzy] == []
    assert [m.id for m in MESSAGES if slots(m.id) != slots(m.string)] == []


def test_the_compiled_messages_are_up_to_date():
    def compiled(message):
        if message.context:
            return pgettext(message.context, message.id)
        if message.pluralizable:
            return tuple(ngettext(*message.id, count) for count in (0, 2))
        return _(message.id)

    with speaking("fr"):
        assert [m.id for m in MESSAGES if compiled(m) != m.string] == []


@pytest.mark.parametrize("path", COMMANDS)
def test_every_help_text_is_translated(path):
    declared = COMMANDS[path]
    texts = [
        declared.short_help,
        *filter(None, [declared.help]),
        *(p.help for p in declared.params),
    ]
    assert [text for text in texts if (None, text) not in TRANSLATED] == []


@pytest.mark.parametrize("path", ["", *GROUPS, *COMMANDS])
def test_help_is_french_and_has_an_example(familles, path):
    result = familles(*path.split(), "--help", "--lang", "fr")
    assert result.status == 0
    assert result.out.startswith("Utilisation")
    assert f"\n  familles {path}" in result.out.partition("Par exemple")[2]


def test_every_error_has_its_words():
    def leaves(kind):
        return [leaf for child in kind.__subclasses__() for leaf in leaves(child)] or [kind]

    def is_silent(kind):
        return is_dataclass(kind) and not kind.message and kind.__str__ is FamillesError.__str__

    for module in pkgutil.walk_packages(collection.__path__, "collection."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    assert list(filter(is_silent, leaves(FamillesError))) == []


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "fr_BE.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "fr:en"}, "fr"),
        ({"LANG": "fry_NL"}, "en"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, expected):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == expected
