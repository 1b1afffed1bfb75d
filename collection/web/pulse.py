"""Noticing that the data has changed, whoever changed it: another phone or a terminal."""

from collection.store.database import Store


def data_stamp(store: Store) -> str:
    """Differs after every write. From `stat`: opening the file here would drop SQLite's locks."""
    try:
        facts = store.path.stat()
    except OSError:
        return ""
    return f"{facts.st_mtime_ns}-{facts.st_size}"
