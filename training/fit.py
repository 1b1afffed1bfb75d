"""The training loop, and the export to ONNX."""

import time
from collections import Counter
from pathlib import Path
from random import Random

import cv2
import torch

from training.clutter import Photographs
from training.faces import Face
from training.muon import Muon
from training.pages import Pile, Printer
from training.reader import Reader
from training.spotter import Spotter

NETWORKS = {"spotter": Spotter, "reader": Reader}
MUON_RATE, ADAM_RATE = 0.012, 0.003
WARM_UP = 100
# The share of the steps over which the rate falls to nothing.
COOL_DOWN = 0.55
REPORT_EVERY = 250


def fit(
    name: str, steps: int, seed: int, faces: list[Face], photographs: Photographs, output: Path
) -> None:
    """Train one network from nothing. One thread, so that sums are always made in one order."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    network = NETWORKS[name]().to(memory_format=torch.channels_last)
    optimisers = _optimisers(network)
    rng = Random(f"{name} {seed}")
    pile = Pile(Printer(faces, photographs, rng))
    totals: Counter[str] = Counter()
    for step in range(1, steps + 1):
        pictures, targets = network.batch(pile, rng)
        losses = network.losses(network(pictures.to(memory_format=torch.channels_last)), targets)
        network.zero_grad()
        sum(losses.values()).backward()
        pace = min(step / WARM_UP, 1, (1 - step / steps) / COOL_DOWN + 0.005)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * pace
            optimiser.step()
        totals.update({part: loss.item() / REPORT_EVERY for part, loss in losses.items()})
        if step % REPORT_EVERY == 0:
            report = " ".join(f"{part} {loss:.4f}" for part, loss in totals.items())
            print(f"{name} {step}/{steps} {time.process_time():.0f} CPU s: {report}", flush=True)
            totals.clear()
    _export(network, output / f"{name}.onnx")


def _optimisers(network: Spotter | Reader) -> list[torch.optim.Optimizer]:
    inner = [weight for weight in network.body[1:].parameters() if weight.ndim > 1]
    rest = [weight for weight in network.parameters() if not any(weight is w for w in inner)]
    return [
        Muon(inner, MUON_RATE, weight_decay=0.03),
        torch.optim.AdamW(rest, ADAM_RATE, weight_decay=0.01),
    ]


def _export(network: Spotter | Reader, path: Path) -> None:
    partial = path.with_suffix(".partial")
    torch.onnx.export(
        network,
        (torch.zeros(network.example),),
        partial,
        input_names=["input"],
        dynamic_axes={"input": {axis: f"axis{axis}" for axis in network.free_axes}},
        opset_version=13,
        dynamo=False,
    )
    partial.replace(path)
