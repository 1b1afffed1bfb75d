"""`swap`: its flags, and which of its jobs they ask for."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from collection.cli.commands import command
from collection.cli.parsing.options import ForceOption, JsonOption, OwnerOption, YesOption
from collection.cli.parsing.usage import WrongUsage, format_of
from collection.core.language import N_, _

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


@command(
    N_("Find the fair swap that completes the most families, promise it or record it."),
    "familles swap --with Tom",
    "familles swap - --promise Lina",
    "familles swap tom.csv --max 3 --apply",
    "familles swap --give 4,50 --get 33,61",
    "familles swap --group --slips slips.pdf",
    details=N_(
        "A friend's message gives their doubles and their missing cards. No card changes without "
        "--apply, --done, --give or --get."
    ),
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

    from collection.cli.swap.jobs import SwapJobs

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
