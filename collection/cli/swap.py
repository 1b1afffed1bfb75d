"""`swap`: its flags, and which of its jobs they ask for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option, Typer

from collection.album.messages import whose
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import (
    ForceOption,
    JsonOption,
    OwnerOption,
    YesOption,
    format_of,
    read_stdin,
    typed_cards,
)
from collection.cli.terminal import WrongUsage, command_line, open_store, save_output
from collection.core.cards import Holdings
from collection.core.changes import Owner
from collection.core.language import N_, _
from collection.core.steps import Line
from collection.lists.friend import friend_from_text
from collection.lists.message import FriendsLists
from collection.swap import messages as words
from collection.swap import swaps
from collection.swap.group import plan_group, planned_slips, promised_slips
from collection.swap.swaps import friend_from_path, propose_swap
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
)
def swap(
    file: Annotated[
        str | None,
        Argument(metavar="FILE", help=N_("A friend's export or message; - to paste it.")),
    ] = None,
    partners: Annotated[
        list[str] | None,
        Option("--with", metavar="NAME", help=N_("Swap with a collection kept here.")),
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
        Option("--without", metavar="NAME", help=N_("Leave that child out of the group.")),
    ] = None,
    singles: Annotated[
        bool,
        Option("--singles", help=N_("In a group, also give cards of families left incomplete.")),
    ] = False,
    slips: Annotated[
        Path | None,
        Option("--slips", metavar="FILE", readable=False, help=N_("A PDF with each child's slip.")),
    ] = None,
    code: Annotated[
        str | None,
        Option("--plan", metavar="CODE", help=N_("Go on only if the group's plan is still that.")),
    ] = None,
    force: ForceOption = False,
    yes: YesOption = False,
    owner: OwnerOption = None,
    as_json: JsonOption = False,
) -> None:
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

    jobs = SwapJobs(owner, as_json=as_json, yes=yes, apply=apply, label=label)
    if pending:
        jobs.list_promises(slips, force)
    elif done is not None:
        jobs.keep(done)
    elif cancel is not None:
        jobs.cancel(cancel)
    elif group:
        jobs.plan(partners or [], without or [], singles, code, slips, force)
    elif give or get:
        jobs.record(give or [], get or [], partner)
    elif file is not None and partner is None:
        jobs.answer(file, most)
    elif file is None and partner is not None:
        jobs.propose(partner, most)
    else:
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
class SwapJobs:
    owner: str | None
    as_json: bool
    yes: bool
    apply: bool
    label: str | None  # of the promise to make

    def answer(self, file: str, most: int | None) -> None:
        lists = friend_from_text(read_stdin()) if file == "-" else friend_from_path(Path(file))
        self.propose(lists, most)

    def propose(self, partner: FriendsLists | str, most: int | None) -> None:
        proposal = propose_swap(open_store(), self.owner, partner, most)
        lines = words.proposal_lines(proposal)
        if not self.as_json:
            read = [*words.reading_lines(proposal.lists), ""] if proposal.lists else []
            terminal.say([*whose(proposal.owner), *read, *lines])
            if reply := words.reply_message(proposal):
                terminal.say(["", _("Message to send:")])
                terminal.show(reply)
        else:
            terminal.note(lines)
        steps = _pair_steps(proposal) if proposal.swap else []
        self._settle(proposal.terms, proposal.to_json(), steps, proposal.owner)

    def plan(
        self,
        partners: list[str],
        without: list[str],
        singles: bool,
        code: str | None,
        slips: Path | None,
        force: bool,
    ) -> None:
        store, members = open_store(), [self.owner, *partners] if partners else None
        plan = plan_group(store, members, without=without, singles=singles, code=code)
        if plan and not self.as_json:
            terminal.say([*(words.child_line(plan, owner) for owner in plan.trade), ""])
        self._tell(words.plan_summary(plan))
        if slips and plan:
            self._save(slips, planned_slips(store, plan.terms), force)
        flags = [
            *(["--owner", self.owner] if self.owner and partners else []),
            *(word for name in partners for word in ("--with", name)),
            *(word for name in without for word in ("--without", name)),
        ]
        steps = _group_steps(plan, flags, singles=singles, printed=bool(slips))
        self._settle(plan.terms, plan.to_json(), steps)

    def record(self, give: list[str], get: list[str], partner: str | None) -> None:
        given, got = (
            typed_cards([", ".join(cards)], yes=self.yes) if cards else Holdings()
            for cards in (give, get)
        )
        terms = Terms.of_pair(self.owner, Side(given, got), partner)
        if self.label is None:
            self._report(self._record(terms))
        else:
            promise = self._promise(terms, self.label)
            document = {"give": given.copies(), "get": got.copies(), "promise": promise.to_json()}
            self._emit(document, next(iter(promise.trade)))

    def list_promises(self, slips: Path | None, force: bool) -> None:
        store = open_store()
        promises = swaps.pending_promises(store, self.owner)
        if slips:
            numbers = [promise.id for promise in promises if promise.of_group]
            self._save(slips, promised_slips(store, numbers), force)
        self._emit({"promises": [promise.to_json() for promise in promises]})
        if not self.as_json:
            for promise in promises:
                title = _("Promise {id}, to {label}, made on {when}")
                when = promise.at.astimezone().strftime(_("%Y-%m-%d %H:%M"))
                terminal.say(title.format(id=promise.id, label=promise.label, when=when))
                terminal.say(f"  {line}" for line in words.promise_lines(promise))
                terminal.say(f"  {line}" for line in _promise_steps(promise))
            terminal.say([] if promises else [_("No promised swap is waiting.")])

    def keep(self, number: int) -> None:
        store = open_store()
        self._report(self._asking(lambda ok: swaps.keep_promise(store, number, agreed=ok)))

    def cancel(self, number: int) -> None:
        promise = swaps.cancel_promise(open_store(), number)
        self._emit({"cancelled": promise.to_json()})
        self._tell([words.cancelled(promise)])

    def _settle(
        self,
        terms: Terms,
        document: dict[str, object],
        steps: Iterable[str],
        owner: Owner | None = None,
    ) -> None:
        """Record or promise a proposal, as asked, or else say how to."""
        possible = any(side for _whose, side in terms.sides)
        if not self.as_json and (possible or steps):
            terminal.say()
        if not self.apply and self.label is None:
            terminal.say([] if self.as_json else steps)
        elif not possible:
            self._tell([_("Nothing was changed.")])
        elif self.label is not None:
            document |= {"promise": self._promise(terms, self.label).to_json()}
        else:
            self._tell(_recorded(self._record(terms)))
        self._emit(document, owner)

    def _record(self, terms: Terms) -> Settlement:
        return self._asking(lambda ok: swaps.record_swap(open_store(), terms, agreed=ok))

    def _promise(self, terms: Terms, label: str) -> Promise:
        store = open_store()
        promise = self._asking(lambda ok: swaps.promise_swap(store, terms, label, agreed=ok))
        self._tell([words.promised(promise), *_promise_steps(promise)])
        return promise

    def _asking(self, act: Callable[[bool], _Result]) -> _Result:
        """Ask before a card goes that cannot be spared. A script is not asked, and goes on."""
        try:
            return act(self.yes or self.as_json or not terminal.interactive())
        except swaps.CannotSpare as warning:
            terminal.confirm(str(warning), _("Swap all the same?"), "")
            return act(True)

    def _report(self, settlement: Settlement) -> None:
        owner = None if settlement.of_group else next(iter(settlement.trade))
        self._emit(settlement.to_json(), owner)
        self._tell(_recorded(settlement))

    def _save(self, path: Path, slips: bytes, force: bool) -> None:
        save_output(path, slips, force=force)
        self._tell([_("Wrote {path}: a slip for each child.").format(path=path)])

    def _emit(self, document: Mapping[str, object], owner: Owner | None = None) -> None:
        if self.as_json:
            terminal.emit_json(document, owner)

    def _tell(self, lines: Iterable[Line]) -> None:
        (terminal.note if self.as_json else terminal.say)(lines)


def _recorded(settlement: Settlement) -> list[Line]:
    return [*words.settlement_lines(settlement), *words.sacrifices_made(settlement)]


def _pair_steps(proposal: Proposal) -> list[str]:
    line = ["swap"]
    for flag, cards in (("--give", proposal.swap.give), ("--get", proposal.swap.get)):
        line += [flag, ",".join(map(str, cards))]
    if proposal.partner:
        line += ["--with", proposal.partner.name]
    name = proposal.partner.name if proposal.partner else _("NAME")
    return [
        _later(command_line(*line, "--promise", name, owner=proposal.owner)),
        _once_done(command_line(*line, owner=proposal.owner)),
    ]


def _group_steps(plan: GroupPlan, flags: list[str], *, singles: bool, printed: bool) -> list[str]:
    line = ["swap", "--group", *flags, *(["--singles"] if singles else [])]
    if not plan:
        hint = _("To also give cards of families left incomplete: {command}")
        return [] if singles else [hint.format(command=command_line(*line, "--singles"))]
    printing = ["--slips", _("slips.pdf")]
    if not plan.optimal:
        hint = _("Another search may give another plan. To search, print and keep one: {command}")
        return [hint.format(command=command_line(*line, *printing, "--promise", _("NAME")))]
    line += ["--plan", plan.code]
    steps = [] if printed else [_to_print(command_line(*line, *printing))]
    later = command_line(*line, "--promise", _("NAME"))
    return [*steps, _later(later), _once_done(command_line(*line, "--apply"))]


def _promise_steps(promise: Promise) -> Iterator[str]:
    if promise.of_group:
        yield _to_print(command_line("swap", "--pending", "--slips", _("slips.pdf")))
    yield _once_done(command_line("swap", "--done", promise.id))
    cancel = command_line("swap", "--cancel", promise.id)
    yield _("If it falls through: {command}").format(command=cancel)


def _to_print(command: str) -> str:
    return _("To print a slip for each child: {command}").format(command=command)


def _later(command: str) -> str:
    return _("To keep it for another day: {command}").format(command=command)


def _once_done(command: str) -> str:
    return _("Once the cards have changed hands: {command}").format(command=command)
