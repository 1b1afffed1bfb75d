from collection.cli.context import command_line
from collection.core.language import _
from collection.core.steps import Step


def step_in_words(step: Step) -> str:
    command = command_line(*step.command.split(), *step.numbers, owner=step.owner)
    return _(step.text).format(command=command, numbers=step.numbers)
