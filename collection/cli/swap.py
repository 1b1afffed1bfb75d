"""`swap`: a proposal, a swap to record, promises, and a group's plan."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option, Typer

from collection.album.messages import assumption_note, whose
from collection.album.transfer import file_bytes
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import (
    ForceOption,
    OwnerOption,
    YesOption,
    complete_album,
    format_of,
    read_stdin,
    typed_cards,
)
from collection.cli.terminal import Reply, Verbatim, WrongUsage, command_line, open_store
from collection.core.cards import Holdings
from collection.core.errors import Line, Step
from collection.core.language import N_, _
from collection.lists.friend import friend_from_text, read_friend
from collection.lists.message import FriendsLists
from collection.swap import messages as words
from collection.swap import swaps
from collection.swap.trade import GroupPlan, Promise, Proposal, Settlement, Side, Terms

app = Typer()

_FOR_GROUPS = {"--without", "--singles", "--slips", "--plan"}
_SETTLING = {"--with", "--apply", "--promise"}
# The flag that chooses a job, and those that go with it.
_JOBS = {
    "--pending": {"--slips"},
    "--done": set(),
    "--cancel": set(),
    "--group": _SETTLING | _FOR_GROUPS,
    "--give": _SETTLING | {"--get"},
    "--get": _SETTLING,
}
_ONCE_DONE = Step(N_("Once the cards have changed hands: {command}"), "swap --done")
_Result = TypeVar("_Result")


@command(
    app,
    "swap",
    details=N_(
        "A friend's message gives their doubles and their missing cards. No card changes without "
        "--apply, --done, --give or --get."
    ),
    examples=[
        "familles swap --with Tom",
        "familles swap - --promise Lina",
        "familles swap tom.csv --max 3 --apply",
        "familles swap --give 4,50 --get 33,61",
        "familles swap --group --slips slips.pdf",
    ],
    json=True,
)
def swap(
    file: Annotated[
        str | None,
        Argument(metavar="FILE", help=N_("A friend's export or message; - to paste it.")),
    ] = None,
    partners: Annotated[
        list[str] | None,
        Option(
            "--with",
            metavar="NAME",
            help=N_("Swap with an album kept here."),
            autocompletion=complete_album,
        ),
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
    label: Annotated[
        str | None,
        Option(
            "--promise", metavar="NAME", help=N_("Keep the swap and its cards for that friend.")
        ),
    ] = None,
    pending: Annotated[bool, Option("--pending", help=N_("List the promised swaps."))] = False,
    done: Annotated[int | None, Option("--done", help=N_("Record that promised swap."))] = None,
    cancel: Annotated[int | None, Option("--cancel", help=N_("Drop that promised swap."))] = None,
    group: Annotated[
        bool, Option("--group", help=N_("Plan for every album, or for yours and each --with."))
    ] = False,
    without: Annotated[
        list[str] | None,
        Option(
            "--without",
            metavar="NAME",
            help=N_("Leave that child out of the group."),
            autocompletion=complete_album,
        ),
    ] = None,
    singles: Annotated[
        bool,
        Option("--singles", help=N_("In a group, also give cards of families left incomplete.")),
    ] = False,
    slips: Annotated[
        Path | None,
        Option(
            "--slips",
            metavar="FILE",
            readable=False,
            help=N_("Write each child's slip as a PDF, and keep the plan."),
        ),
    ] = None,
    code: Annotated[
        str | None,
        Option("--plan", metavar="CODE", help=N_("Go on only if the group's plan is still that.")),
    ] = None,
    force: ForceOption = False,
    yes: YesOption = False,
    owner: OwnerOption = None,
) -> Reply:
    flags = {
        _("FILE"): file,
        "--with": partners,
        "--max": most,
        "--apply": apply,
        "--give": give,
        "--get": get,
        "--promise": label,
        "--pending": pending,
        "--done": done,
        "--cancel": cancel,
        "--group": group,
        "--without": without,
        "--singles": singles,
        "--slips": slips,
        "--plan": code,
    }
    _check([flag for flag, value in flags.items() if value is not None and value is not False])
    partner = partners[0] if partners else None
    if partners and len(partners) > 1 and not group:
        raise WrongUsage(_("A swap has one --with. To plan for several children, add --group."))
    if slips:
        format_of(slips, ("pdf",))

    run = SwapCommand(owner, yes=yes, apply=apply, label=label, slips=slips, force=force)
    if pending:
        return run.list_promises()
    if done is not None:
        return _recorded(run.asking(swaps.keep_promise, done))
    if cancel is not None:
        promise, _change = swaps.cancel_promise(open_store(), cancel)
        return Reply([words.cancelled(promise)], {"cancelled": promise.to_json()})
    if group:
        return run.plan(partners or [], without or [], singles, code)
    if give or get:
        return run.record(give or [], get or [], partner)
    if file is not None and partner is None:
        return run.propose(_friends_lists(file), most)
    if file is None and partner is not None:
        return run.propose(partner, most)
    raise WrongUsage(
        _("Say who to swap with, in one way: --with NAME, a file, or - to paste a message.")
    )


def _check(flags: list[str]) -> None:
    """Refuse a flag that would be ignored."""
    job = next((flag for flag in _JOBS if flag in flags), None)
    clash = _("{flag} does not go with {other}.")
    if job in ("--give", "--get") and _("FILE") in flags:
        raise WrongUsage(
            _("Write the cards of --give and --get with commas and no spaces, and give no file.")
        )
    for flag in flags:
        if flag in _FOR_GROUPS and job is None:
            raise WrongUsage(_("{flag} needs --group.").format(flag=flag))
        if job and flag not in (job, *_JOBS[job]):
            raise WrongUsage(clash.format(flag=flag, other=job))
    if "--apply" in flags and "--promise" in flags:
        raise WrongUsage(clash.format(flag="--apply", other="--promise"))


@dataclass(frozen=True)
class SwapCommand:
    """The options that several of the command's jobs share."""

    owner: str | None
    yes: bool
    apply: bool
    label: str | None  # of the promise to make
    slips: Path | None
    force: bool

    def propose(self, partner: FriendsLists | str, most: int | None) -> Reply:
        proposal = swaps.propose_swap(open_store(), self.owner, partner, most)
        lines: list[Line] = [*whose(proposal.owner)]
        if proposal.lists:
            lines += [*words.reading_lines(proposal.lists), ""]
        lines += words.proposal_lines(proposal)
        if proposal.lists and (message := words.reply_message(proposal)):
            lines += ["", _("Message to send:"), Verbatim(message)]
        document = proposal.to_json()
        if proposal.swap:
            ending, promise = self._settle(proposal.terms, self.label)
            lines += ["", *(ending or [_line_to_record(proposal)])]
            document |= promise
        return Reply(lines, document, proposal.owner)

    def plan(self, names: list[str], without: list[str], singles: bool, code: str | None) -> Reply:
        members = [self.owner, *names] if names else None
        plan = swaps.plan_group(open_store(), members, without=without, singles=singles, code=code)
        same = [
            "swap",
            "--group",
            *(["--owner", self.owner] if self.owner and names else []),
            *(word for name in names for word in ("--with", name)),
            *(word for name in without for word in ("--without", name)),
            *(["--singles"] if singles else []),
        ]
        document = plan.to_json()
        if not (self.apply and plan.promise):
            terminal.note(words.plan_caveats(plan))
        if not plan:
            hint = _("To also give cards of families left incomplete: {command}")
            steps = [] if singles else [hint.format(command=command_line(*same, "--singles"))]
            summary = words.plan_summary(plan)
            return Reply([summary, *([swaps.SEE_PROMISES] if plan.waiting else steps)], document)
        lines: list[Line] = [*words.children_lines(plan), ""]
        if not self.apply:  # Otherwise the total is that of what was recorded.
            assumed = assumption_note(plan.catalog) if plan.rests_on_a_guess else []
            lines += [words.plan_summary(plan), *assumed, ""]
        lines += self._write_slips([plan])
        if self.slips and self.label is None and not self.apply:
            # Printing keeps the plan. No card goes yet, so there is nothing to ask.
            ending, promise = replace(self, yes=True)._settle(plan.terms, "")
        else:
            ending, promise = self._settle(plan.terms, self.label)
        lines += ending or _next_step(plan, same)
        return Reply(lines, document | promise)

    def record(self, give: list[str], get: list[str], partner: str | None) -> Reply:
        given, got = (
            typed_cards([", ".join(cards)], yes=self.yes) if cards else Holdings()
            for cards in (give, get)
        )
        side = Side(given, got)
        terms = Terms.of_pair(self.owner, side, partner)
        if self.label is None:
            return _recorded(self.asking(swaps.record_swap, terms))
        promise, _change = self.asking(swaps.promise_swap, terms, self.label)
        document = side.to_json() | {"promise": promise.to_json()}
        return Reply(_promised(promise), document, next(iter(promise.trade)))

    def list_promises(self) -> Reply:
        promises = swaps.pending_promises(open_store(), self.owner)
        lines: list[Line] = [line for promise in promises for line in _promise_lines(promise)]
        if not promises:
            lines.append(_("No promised swap is waiting."))
        elif len(promises) == 1:
            lines.append(_ONCE_DONE.about(promises[0].id))
        else:
            lines.append(replace(_ONCE_DONE, command="swap --done N"))
        if self.slips:
            lines += self._write_slips(swaps.kept_plans(open_store(), self.owner))
        return Reply(lines, {"promises": [promise.to_json() for promise in promises]})

    def asking(self, act: Callable[..., _Result], *arguments: object) -> _Result:
        """Call `act`, and ask before a card goes that cannot be spared."""
        try:
            return act(open_store(), *arguments, agreed=self.yes)
        except swaps.CannotSpare as warning:
            way_out = _("To swap all the same, add --yes.")
            terminal.confirm(str(warning), _("Swap all the same?"), way_out)
            return act(open_store(), *arguments, agreed=True)

    def _settle(self, terms: Terms, label: str | None) -> tuple[list[Line], dict[str, object]]:
        """Promise or record a proposal, if that is asked. Return its lines and its JSON keys."""
        if label is not None:
            promise, _change = self.asking(swaps.promise_swap, terms, label)
            return _promised(promise), {"promise": promise.to_json()}
        if self.apply:
            return [*words.settlement_lines(self.asking(swaps.record_swap, terms))], {}
        return [], {}

    def _write_slips(self, plans: list[GroupPlan]) -> list[str]:
        if not self.slips:
            return []
        from collection.art.pen import font_note

        terminal.save_output(self.slips, swaps.slips_of(plans), force=self.force)
        names = (owner.name for plan in plans for owner in plan.trade)
        return [
            _("Wrote {path}: a slip for each child.").format(path=self.slips),
            *font_note(names),
        ]


def _friends_lists(file: str) -> FriendsLists:
    if file == "-":
        return friend_from_text(read_stdin())
    return read_friend(file_bytes(Path(file)), Path(file).name)


def _recorded(settlement: Settlement) -> Reply:
    owner = None if settlement.of_group else next(iter(settlement.trade))
    return Reply(words.settlement_lines(settlement), settlement.to_json(), owner)


def _promised(promise: Promise) -> list[Line]:
    return [words.promised(promise), _ONCE_DONE.about(promise.id)]


def _promise_lines(promise: Promise) -> Iterator[str]:
    when = promise.at.astimezone().strftime(_("%Y-%m-%d %H:%M"))
    if promise.of_group:
        title = _("Group plan {id} ({label}), made on {when}")
    else:
        title = _("Promise {id}, to {label}, made on {when}")
    yield title.format(id=promise.id, label=promise.label, when=when)
    # In a pair, the partner's side goes without saying.
    sides = [*promise.trade.items()][: None if promise.of_group else 1]
    lines = [words.side_in_words(owner, side) for owner, side in sides if side]
    yield from (f"  {line}" for line in [*lines, *words.reduced_note(promise)])


def _line_to_record(proposal: Proposal) -> str:
    give, get = (",".join(map(str, cards)) for cards in (proposal.swap.give, proposal.swap.get))
    partner = ["--with", proposal.partner.name] if proposal.partner else []
    line = command_line("swap", "--give", give, "--get", get, *partner, owner=proposal.owner)
    return _(_ONCE_DONE.text).format(command=line)


def _next_step(plan: GroupPlan, same: list[str]) -> list[Line]:
    """Return what to do with a plan that was only shown. `same` is the command that gave it."""
    if plan.promise:
        return _promised(plan.promise)
    code = ["--plan", plan.code] if plan.optimal else []  # Another search may find another plan.
    line = command_line(*same, *code, "--slips", _("slips.pdf"))
    return [_("To print the slips and keep the plan: {command}").format(command=line)]
