"""How long a game lasts."""


def expected_questions(families: int, players: int) -> int:
    """A fit to games between `child` bots with six cards each; docs/bots.md gives its error."""
    questions = max(families, families * (4.5 + players**2 / 15) - 14)
    return round(questions) if questions < 20 else 5 * round(questions / 5)
