"""Bytes to text, for files and pipes whose encoding nobody states."""

import codecs

from collection.cards.errors import NotText

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FRENCH = frozenset("àâçéèêëîïôùûüÉ°×«»\xa0")


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32, or the old Western code page that gives the most French."""
    try:
        text = data.decode(_wide_encoding(data) or "utf-8")
    except UnicodeDecodeError:
        readings = (data.decode(page, "replace") for page in ("cp1252", "mac_roman", "cp850"))
        text = max(readings, key=lambda reading: sum(map(reading.count, _FRENCH)))
    # DOS tools end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise NotText
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) / 4 > start[1 - offset :: 2].count(0):
            return encoding
    return None
