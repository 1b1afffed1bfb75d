"""What stands between the cards of a typed list: separators, headings, and nothing else."""

import re
from dataclasses import dataclass

from collection.lists import headings
from collection.lists.tokens import COLON, NUMBER, SPACED_DASH, TIGHT_DASH, WORD, Token, kinds_of

# In kinds of tokens: `12 :` and `12 à`, a last `12-`, and a count that follows no heading.
_LOOSE_SIGN = re.compile(r"^n[:t]|^n[-=]$|(?<!w)x")


@dataclass(frozen=True)
class Phrase:
    """The words of a gap, up to a colon."""

    tokens: list[Token]
    touches_card: bool  # the next card follows it with no colon between

    @property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if token.kind == WORD]

    @property
    def is_title(self) -> bool:
        return self.tokens[-1].kind == COLON

    @property
    def unknown_words(self) -> list[Token]:
        """The words that are no heading's, names aside: « cartes de Léa : », "Tom's spares"."""
        values = ["", *(word.value for word in self.words), ""]
        return [
            word
            for before, word, after in zip(values, self.words, values[2:], strict=False)
            if not headings.is_known(word.value)
            and (self.touches_card or not (before in headings.BEFORE_NAME or after == "s"))
        ]


@dataclass(frozen=True)
class Gap:
    """The tokens between two cards, or between a card and an end of its line."""

    previous: list[Token]  # the last token of the card before, if there is one
    tokens: list[Token]
    following: list[Token]  # the first token of the next

    @property
    def with_cards(self) -> list[Token]:
        return self.previous + self.tokens + self.following

    @property
    def has_loose_sign(self) -> bool:
        """Whether a sign has lost its number, as in `-5`, `5-`, `1 à`, `x2` and `12 : 3`."""
        last = self.tokens[-1]
        touches_card = any(last.end == card.start for card in self.following)
        shape = NUMBER * len(self.previous) + kinds_of(self.tokens) + kinds_of(self.following)
        is_minus = touches_card and last.kind in (TIGHT_DASH, SPACED_DASH)
        return is_minus or bool(_LOOSE_SIGN.search(shape))

    @property
    def phrases(self) -> list[Phrase]:
        kinds = kinds_of(self.tokens)
        found = [part.span() for part in re.finditer(r"[^:]+:?", kinds) if WORD in part[0]]
        return [
            Phrase(self.tokens[start:end], bool(self.following) and COLON not in kinds[start:])
            for start, end in found
        ]

    def speaks_of_previous(self, *, is_heading: bool, line_has_heading: bool) -> bool:
        """Whether its words may bear on the card before them: « 3 doubles », « 12 manquante »."""
        if not self.previous:
            return False
        apart = self.tokens[0].kind != WORD
        words = [token.value for token in self.tokens if token.kind == WORD]
        if is_heading:
            opens_list = self.following or COLON in kinds_of(self.tokens)
            return not (opens_list and (apart or line_has_heading))
        if self.following:
            return not (apart or headings.MARKS.issuperset(words))
        is_farewell = apart or words[0] in headings.COURTESIES
        return headings.note_changes_the_count(words) or not is_farewell
