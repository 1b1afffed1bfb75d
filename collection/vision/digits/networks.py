"""Runs the two networks. `training/` makes them, and docs/models.md says how."""

import threading
from importlib.resources import files

import cv2
import numpy as np

from collection.vision.digits.inputs import Floats


class _Loaded(threading.local):
    """A network holds its last input, so each thread needs its own."""

    def __init__(self) -> None:
        self.networks: dict[str, cv2.dnn.Net] = {}


_loaded = _Loaded()


def run(name: str, batch: Floats) -> Floats:
    if name not in _loaded.networks:
        # From memory, since OpenCV cannot open an accented path on Windows.
        weights = (files("collection.vision.digits") / "models" / f"{name}.onnx").read_bytes()
        _loaded.networks[name] = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
    network = _loaded.networks[name]
    network.setInput(batch)
    return np.asarray(network.forward(), np.float32)
