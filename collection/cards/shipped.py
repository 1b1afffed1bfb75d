"""Files that live at the top of the checkout and are copied into the wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def shipped_path(name: str) -> Path:
    """Where a shipped file is, by its name in the checkout: `catalog/cards.json`, `scans`."""
    in_wheel = _PACKAGE / "shipped" / name
    # An editable install cannot see the wheel's copy.
    return in_wheel if in_wheel.exists() else _PACKAGE.parent / name
