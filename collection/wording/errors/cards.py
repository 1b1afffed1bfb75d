"""Errors about cards, names, catalog files and deck files, in words."""

from collection.cards import errors
from collection.cards.catalog_format import BrokenCatalog, Fault
from collection.cards.check import NotAnAnswer, OverturnsAssumption
from collection.cards.colours import COLOURS
from collection.cards.deck.format import DeckFault, IllegalDeck
from collection.cards.holdings import MAX_COPIES
from collection.cards.names import MAX_NAME
from collection.wording.errors.refusal import explain
from collection.wording.language import _, ngettext
from collection.wording.phrases import colour_name, families_in_words, family_label, number, quoted


@explain.register
def no_such_card(error: errors.NoSuchCard) -> str:
    return _("There is no card {text}: cards go from 1 to 72.").format(text=quoted(error.text))


@explain.register
def too_many_copies(error: errors.TooManyCopies) -> str:
    return _("Too many copies of card {card}: the limit is {limit}.").format(
        card=error.card, limit=number(MAX_COPIES)
    )


@explain.register
def not_enough_copies(error: errors.NotEnoughCopies) -> str:
    if not error.owned:
        return _("Card {card} is not in the collection, so it cannot be taken out.").format(
            card=error.card
        )
    return ngettext(
        "The collection has only {owned} copy of card {card}, so {wanted} cannot be taken out.",
        "The collection has only {owned} copies of card {card}, so {wanted} cannot be taken out.",
        error.owned,
    ).format(**vars(error))


@explain.register
def empty_name(error: errors.EmptyName) -> str:
    return _("A name cannot be empty.")


@explain.register
def name_too_long(error: errors.NameTooLong) -> str:
    return _("This name has {length} characters: the limit is {limit}.").format(
        length=error.length, limit=MAX_NAME
    )


@explain.register
def unprintable_name(error: errors.UnprintableName) -> str:
    return _("The name {name} holds a character that cannot be shown. Type it again.").format(
        name=quoted(error.name)
    )


@explain.register
def unknown_colour(error: errors.UnknownColour) -> str:
    return _("The colour {text} is not known. Choose the nearest of: {colours}.").format(
        text=quoted(error.text), colours=", ".join(map(colour_name, COLOURS))
    )


@explain.register
def not_a_family(error: errors.NotAFamily) -> str:
    return _("{cards} is not a family: a family is three different cards.").format(
        cards=quoted(family_label(error.cards))
    )


@explain.register
def family_overlaps(error: errors.FamilyOverlaps) -> str:
    return ngettext(
        "Family {family} shares a card with the confirmed family {older}.",
        "Family {family} shares cards with the confirmed families {older}.",
        len(error.older),
    ).format(family=family_label(error.family), older=families_in_words(error.older))


@explain.register
def not_text(error: errors.NotText) -> str:
    return _("This is not text. Paste the card numbers, or give a text file.")


@explain.register
def broken_catalog(error: BrokenCatalog) -> str:
    if error.fault is Fault.NEWER:
        return _("This catalog comes from a newer version of familles. Update familles to read it.")
    if error.fault is Fault.NOT_A_CATALOG:
        return _("This file is not a catalog.")
    faults = {
        Fault.NUMBER: _("{text} is not a card number from 1 to 72"),
        Fault.TWICE: _("card {card} is listed twice"),
        Fault.ABSENT: _("card {card} is not listed"),
        Fault.FAMILY: _("the family of card {card} must be three different cards, itself included"),
        Fault.DISAGREES: _("card {card} does not say the same as the other cards of its family"),
        Fault.STATUS: _("the status of card {card} must be assumed, confirmed or unknown"),
        Fault.COLOUR: _("the colour of card {card} is not known"),
        Fault.NAME: _("the name of card {card} must be plain text of 60 characters at most"),
    }
    fault = faults[error.fault].format(card=error.card, text=quoted(error.card))
    return _("This catalog is broken: {fault}. Correct it, or export it again.").format(fault=fault)


@explain.register
def illegal_deck(error: IllegalDeck) -> str:
    if error.fault is DeckFault.NEWER:
        return _("This deck comes from a newer version of familles. Update familles to read it.")
    faults = {
        DeckFault.NOT_A_DECK: _("it is not a deck file"),
        DeckFault.NO_FAMILY: _("it holds no family"),
        DeckFault.NOT_THREE_CARDS: _("{text} is not three different cards from 1 to 72"),
        DeckFault.BAD_DETAIL: _("the value of {text} is wrong"),
        DeckFault.SHARED_CARD: _("card {culprit} is in two different families"),
        DeckFault.REPEATED: _("family {culprit} is in twice, but the deck takes no duplicates"),
        DeckFault.NOT_IN_CATALOG: _("{culprit} is not a family of your catalog"),
    }
    fault = faults[error.fault].format(culprit=error.culprit, text=quoted(error.culprit))
    return _("This deck cannot be played: {fault}.").format(fault=fault)


@explain.register
def not_an_answer(error: NotAnAnswer) -> str:
    message = _("Type the three numbers of the family of card {card}, or just the two others.")
    return message.format(card=error.card)


@explain.register
def overturns_assumption(error: OverturnsAssumption) -> str:
    return _(
        "Look at card {card} once more: is its family really {family}, and not {assumed}? "
        "If so, families are not runs of three, and each one has to be given."
    ).format(
        card=error.card, family=family_label(error.family), assumed=family_label(error.assumed)
    )
