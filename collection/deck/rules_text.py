"""The rules, short enough for one screen."""

from collection.core.language import _


def rules_aim() -> str:
    return _("Three cards make a family. Whoever lays down the most families wins.")


def rules_steps(*, with_the_hand: bool = True) -> list[str]:
    """Return the published rules. A page that gives the hand itself can leave it out."""
    return [
        _(
            "Shuffle the complete families only. Deal 6 cards each, face down; the rest is the "
            "draw pile. Play goes clockwise."
        )
        if with_the_hand
        else _("Shuffle, and deal face down; the rest is the draw pile. Play goes clockwise."),
        _(
            "On your turn, ask any player for a card of a family that you have in hand: "
            "“Do you have the violet card number 12?”"
        ),
        _("If they have it, they give it to you, and you go again."),
        _(
            "If not, draw a card. If it is the very one you asked for, you go again; "
            "otherwise the player on your left plays."
        ),
        _("Three cards of a family, even as dealt? Say “Family!” and lay them down."),
        _("The game ends when every family is laid down."),
    ]


def fair_deal_advice() -> str:
    return _("With few families, deal fewer cards, or someone may never get a turn.")


def rulings_title() -> str:
    return _("Where the published rules are silent, this program plays so:")


def rulings() -> list[str]:
    """Return what this program does where the published rules are silent."""
    return [
        _("Draw lots for who starts. A tie is a shared win."),
        _("Ask only for a card that you lack. Show a lucky draw to everyone."),
        _("Another drawn card completes a family? Lay it down; the turn still passes."),
        _("Empty hand: draw a card at once. With no pile left, you are out."),
        _("Empty pile: a miss just passes the turn."),
    ]
