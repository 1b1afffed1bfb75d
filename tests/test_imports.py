import subprocess
import sys

IMPORT_EVERYTHING = """
import csv, importlib, pkgutil
from PIL import Image
from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames
import collection

def state():
    return csv.field_size_limit(), Image.MAX_IMAGE_PIXELS, getRegisteredFontNames()

before = state()
for module in pkgutil.walk_packages(collection.__path__, "collection."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
assert state() == before, state()
"""


def test_importing_changes_no_global_state_of_a_library():
    subprocess.run([sys.executable, "-c", IMPORT_EVERYTHING], check=True)
