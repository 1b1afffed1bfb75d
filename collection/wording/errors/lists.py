"""Why a typed list was refused, and how to write it."""

from collection.cards.lists.tokens import Ambiguity, NotUnderstood
from collection.cards.lists.typed import ListTooLong
from collection.wording.errors.refusal import explain
from collection.wording.language import N_, _
from collection.wording.phrases import quoted

_AMBIGUITIES = {
    Ambiguity.WORD: N_("{text} is not understood. Keep only card numbers, such as 7, 10-12, 31x2."),
    Ambiguity.NOT_A_CARD: N_("There is no card {text}: cards go from 1 to 72."),
    Ambiguity.BACKWARDS: N_(
        "{text} runs backwards. Put the smaller number first, or a comma between two cards."
    ),
    Ambiguity.RANGE_OR_CARDS: N_(
        "Is {text} a range, or separate cards? Put “to” in a range, and commas between cards."
    ),
    Ambiguity.OUT_OF_72: N_(
        "Is {text} one card out of 72, or two cards? Leave out /72, or put a comma between them."
    ),
    Ambiguity.DECIMAL: N_(
        "{text} is not a card number. Put a comma and a space between two cards."
    ),
    Ambiguity.DATE: N_("Is {text} a date? Delete it, or put a comma between two cards."),
    Ambiguity.COUNT: N_(
        "The count in {text} is unclear. Write one card, then its copies: 12x3 is three of card 12."
    ),
    Ambiguity.NOTE: N_(
        "The note {text} may change what is owned. Leave it out, or leave the card out."
    ),
    Ambiguity.HEADING: N_(
        "{text} is unclear. Begin a line with a heading such as Spares: or Missing:, "
        "then give card numbers alone. Delete what is not about cards."
    ),
    Ambiguity.TABLE: N_(
        "Lines such as {text} look like two columns of a table. Write 12x3 for three of card 12, "
        "put the cards on one line, or import the file."
    ),
    Ambiguity.WHICH_LIST: N_(
        "In {text}, it is unclear which cards are spare and which are missing. Delete it, "
        "or put its cards after Spares: or Missing:."
    ),
    Ambiguity.TWO_PEOPLE: N_(
        "From {text} on, the lists seem to be someone else's, or a second version. "
        "Keep one friend's latest lists."
    ),
    Ambiguity.OTHER_COLLECTION: N_(
        "The message names {text}, so some numbers may be of another collection. "
        "Delete that name, and any cards that go with it."
    ),
}


def ambiguity_in_words(error: NotUnderstood) -> str:
    return _(_AMBIGUITIES[error.ambiguity]).format(text=quoted(error.text))


@explain.register
def not_understood(error: NotUnderstood) -> str:
    problem = ambiguity_in_words(error)
    if error.line:
        problem = _("Line {line}: {problem}").format(line=error.line, problem=problem)
    return f"{problem} {_('Nothing was changed.')}"


@explain.register
def list_too_long(error: ListTooLong) -> str:
    return _("This list is too long: the limit is 1 MB.")
