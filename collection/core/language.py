"""The language of the current command or request, and gettext in that language."""

import gettext
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
_WINDOWS_FRENCH = 0x0C
_current = ContextVar("language", default="en")


def language() -> str:
    return _current.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _current.set(code)
    try:
        yield
    finally:
        _current.reset(token)


@cache
def _messages(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with (Path(__file__).parent / "locale" / f"{code}.mo").open("rb") as compiled:
        return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    return _messages(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _messages(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _messages(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a text for translation. It goes through `_` later, once the language is known."""
    return message


def language_of(locale: str) -> str:
    """Return `fr` for `fr`, `fr_BE.UTF-8`, `fr-CA` or `French_France`, and otherwise `en`."""
    code = locale.lower()
    french = code.startswith("french") or (code.startswith("fr") and not code[2:3].isalpha())
    return "fr" if french else "en"


def system_language() -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale.partition(".")[0] in ("C", "POSIX"):
        return "en"
    return language_of(os.environ.get("LANGUAGE") or locale or _desktop_locale())


def _desktop_locale() -> str:
    if sys.platform == "win32":
        import ctypes

        primary = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF
        return "fr" if primary == _WINDOWS_FRENCH else ""
    if sys.platform == "darwin":
        import plistlib

        try:
            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return str(plistlib.loads(settings.read_bytes())["AppleLanguages"][0])
        except (OSError, ValueError, LookupError):
            return ""
    return ""
