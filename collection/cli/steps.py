"""Next steps, as commands to paste or flags to add."""

from collection.cards.steps import Do, Step
from collection.cli.context import command_line
from collection.wording.language import N_, _

# The sentence, and the command that the step's numbers follow.
_STEPS = {
    Do.CHECK_FAMILIES: (N_("Check on your cards: {command}"), "catalog check"),
    Do.UNDO: (N_("If this is a mistake: {command}"), "collection undo"),
    Do.UNDO_ANYONES: (N_("Leave out --owner to go on all the same."), ""),
    Do.CHOOSE_FOLDER: (N_("You can also choose another folder, with --home."), ""),
    Do.RESTORE: (N_("To restore one: {command}"), "restore FILE"),
    Do.IMPORT_GROUP: (N_("For one album for each child, add --group."), ""),
    Do.CHOOSE_SHEET: (N_("Choose one with --sheet."), ""),
    Do.OVERWRITE: (N_("To replace it, add --force."), ""),
    Do.EXPORT_CATALOG: (N_("Give one made by: {command}"), "catalog export FILE"),
    Do.EXPORT_DECK: (N_("Make a new one: {command}"), "deck build --output FILE"),
    Do.LIST_GAMES: (N_("To see the games: {command}"), "games list"),
    Do.PLAY: (N_("To start a game: {command}"), "play"),
    Do.RESUME: (N_("To finish it: {command}"), "play --resume --game"),
}


def step_in_words(step: Step) -> str:
    sentence, words = _STEPS[step.do]
    command = command_line(*words.split(), *step.numbers, owner=step.owner)
    return _(sentence).format(command=command, numbers=step.numbers)
