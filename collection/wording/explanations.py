"""The message for any error of the product. Imported only once something has gone wrong."""

import pkgutil
from importlib import import_module

from collection import wording
from collection.wording.errors import explain

for _module in pkgutil.iter_modules(wording.__path__):
    if _module.name.endswith("_errors"):
        import_module(f"{wording.__name__}.{_module.name}")


def message_for(error: Exception) -> str:
    return explain(error)
