"""`swap`: propose a fair swap, or record the one that took place."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from collection.cards.holdings import Holdings
from collection.cards.swap.pair import Proposal, Settlement
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import command_line, open_store
from collection.cli.parsing.lists import read_stdin, typed_cards
from collection.cli.parsing.options import JsonOption, OwnerOption, YesOption
from collection.cli.parsing.usage import WrongUsage
from collection.wording.catalog import assumption_note
from collection.wording.language import N_, _
from collection.wording.swap import proposal_lines, reply_message, settlement_lines


@command(
    N_("Find the fair swap that completes the most families, or record a swap."),
    "familles swap --with Tom",
    "familles swap -",
    "familles swap tom.csv --max 3 --apply",
    "familles swap --give 4,50 --get 33,61",
    details=N_(
        "A friend's message needs two lists, in either order: their doubles and their missing "
        "cards. Nothing changes without --apply, or --give and --get."
    ),
)
def swap(
    file: Annotated[
        str | None,
        Argument(metavar="FILE", help=N_("A friend's export or message; - to paste it.")),
    ] = None,
    partner: Annotated[
        str | None, Option("--with", metavar="NAME", help=N_("Swap with a collection kept here."))
    ] = None,
    most: Annotated[
        int | None, Option("--max", min=1, help=N_("At most so many cards each way."))
    ] = None,
    apply: Annotated[bool, Option("--apply", help=N_("Record the proposed swap at once."))] = False,
    give: Annotated[
        list[str] | None, Option("--give", metavar="CARDS", help=N_("The cards that you gave."))
    ] = None,
    get: Annotated[
        list[str] | None, Option("--get", metavar="CARDS", help=N_("The cards that you got."))
    ] = None,
    yes: YesOption = False,
    owner: OwnerOption = None,
    as_json: JsonOption = False,
) -> None:
    from collection.actions.swap.swaps import apply_swap, propose_swap, record_swap

    if give or get:
        if not (give and get) or file is not None or most:
            raise WrongUsage(
                _(
                    "To record a swap, give both --give and --get, with commas and no spaces "
                    "between the cards, and no file or --max."
                )
            )
        given, got = (typed_cards([", ".join(cards)], yes=yes) for cards in (give, get))
        _report_settlement(record_swap(open_store(), owner, given, got, partner), as_json)
        return
    other = _other_side(file, partner)
    if apply:
        _report_proposal(*apply_swap(open_store(), owner, other, most), as_json)
    else:
        _report_proposal(propose_swap(open_store(), owner, other, most), None, as_json)


def _other_side(file: str | None, partner: str | None) -> Holdings | str:
    from collection.actions.swap.swaps import friend_from_path, friend_from_text

    if file is None and partner is not None:
        return partner
    if file is None or partner is not None:
        raise WrongUsage(
            _("Say who to swap with, in one way: --with NAME, a file, or - to paste a message.")
        )
    return friend_from_text(read_stdin()) if file == "-" else friend_from_path(Path(file))


def _report_settlement(settlement: Settlement, as_json: bool) -> None:
    if as_json:
        terminal.emit_json(settlement.swap.to_json(), settlement.mine.owner)
    (terminal.note if as_json else terminal.say)(settlement_lines(settlement))


def _report_proposal(proposal: Proposal, settlement: Settlement | None, as_json: bool) -> None:
    assumed = assumption_note(proposal.catalog) if proposal.swap else []
    recorded = settlement_lines(settlement) if settlement else []
    if as_json:
        terminal.emit_json(proposal.swap.to_json(), proposal.owner)
        explained = proposal_lines(proposal) if proposal.unknown or not proposal.swap else []
        terminal.note([*explained, *assumed, *recorded])
        return
    terminal.say([*proposal_lines(proposal), *assumed])
    if proposal.swap:
        terminal.say(["", _("Message to send:")])
        terminal.show(reply_message(proposal.swap))
        terminal.say(["", *(recorded or [_how_to_record(proposal)])])


def _how_to_record(proposal: Proposal) -> str:
    words = ["swap"]
    for flag, cards in (("--give", proposal.swap.give), ("--get", proposal.swap.get)):
        words += [flag, ",".join(map(str, cards))]
    if proposal.partner:
        words += ["--with", proposal.partner.name]
    return _("Once the cards have changed hands: {command}").format(
        command=command_line(*words, owner=proposal.owner)
    )
