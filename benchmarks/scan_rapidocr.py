"""The yardstick of `scan_speed`: RapidOCR, as it comes, on each photo named.

It runs in an environment of its own, and imports nothing from this project.
"""

import sys
from importlib.metadata import version

from rapidocr_onnxruntime import RapidOCR

if __name__ == "__main__":
    engine = RapidOCR()
    texts = sum(len(engine(path)[0] or []) for path in sys.argv[1:])
    print(f"rapidocr-onnxruntime {version('rapidocr-onnxruntime')}, {texts} texts found")
