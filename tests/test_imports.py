import subprocess
import sys

import pytest

from collection import FamillesError, parse_cards

IMPORT_EVERYTHING = """
import csv, importlib, pkgutil
from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames
import collection

def state():
    return csv.field_size_limit(), getRegisteredFontNames()

before = state()
for module in pkgutil.walk_packages(collection.__path__, "collection."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
assert state() == before, state()
"""


def test_importing_changes_no_global_state_of_a_library():
    subprocess.run([sys.executable, "-c", IMPORT_EVERYTHING], check=True)


def test_the_public_names_load_no_third_party_library():
    script = "import sys, collection; collection.parse_cards('1'); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert {"PIL", "sqlalchemy", "typer", "chardet"} & set(done.stdout.split()) == set()


def test_the_public_error_quotes_what_was_not_understood():
    with pytest.raises(FamillesError, match="l3"):
        parse_cards("12 l3")
