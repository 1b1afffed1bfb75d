"""Next steps, as buttons. A step that only a terminal can take has none."""

from collections.abc import Iterable

from collection.cards.steps import Do, Line, Step
from collection.wording.language import N_, _

# The label, and the page that it leads to.
_STEPS = {
    Do.CHECK_FAMILIES: (N_("Check"), "/check"),
    Do.RESTORE: (N_("Restore a backup"), "/backup"),
    Do.LIST_GAMES: (N_("Play"), "/play"),
    Do.PLAY: (N_("Play"), "/play"),
    Do.RESUME: (N_("Go back to a game"), "/table/{numbers[0]}"),
}


def sentences(lines: Iterable[Line | None]) -> list[str]:
    return [line for line in lines if line and isinstance(line, str)]


def buttons(lines: Iterable[Line | None]) -> list[tuple[str, str]]:
    """The label and the path of each step among the lines."""
    steps = [line for line in lines if isinstance(line, Step) and line.do in _STEPS]
    found = ((*_STEPS[step.do], step.numbers) for step in steps)
    return list(dict.fromkeys((_(label), path.format(numbers=n)) for label, path, n in found))
