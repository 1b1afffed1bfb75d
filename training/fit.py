"""The training loop, its checkpoints, and the export to ONNX."""

import time
from collections import Counter
from pathlib import Path
from random import Random

import cv2
import torch

from training.faces import load_faces
from training.muon import Muon
from training.pages import Pile, Printer
from training.reader import Reader
from training.spotter import Spotter

NETWORKS = {"spotter": Spotter, "reader": Reader}
MUON_RATE, ADAM_RATE = 0.012, 0.003
WARM_UP = 100
# The share of the steps over which the rate falls to nothing.
COOL_DOWN = 0.55
CHECKPOINT_EVERY = 250


def fit(name: str, steps: int, seed: int, work: Path, output: Path) -> None:
    """Train one network, from its checkpoint in `work` if there is one."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    network = NETWORKS[name]().to(memory_format=torch.channels_last)
    optimisers = _optimisers(network)
    rng = Random(f"{name} {seed}")
    pile = Pile(Printer(load_faces(work), rng))
    parts = {"network": network, "pile": pile, **optimisers}
    checkpoint = work / f"{name}-{seed}.pt"
    done = _restore(checkpoint, parts)
    totals: Counter[str] = Counter()
    for step in range(done + 1, steps + 1):
        pictures, targets = network.batch(pile, rng)
        losses = network.losses(network(pictures.to(memory_format=torch.channels_last)), targets)
        network.zero_grad()
        sum(losses.values()).backward()
        pace = min(step / WARM_UP, 1, (1 - step / steps) / COOL_DOWN + 0.005)
        for optimiser in optimisers.values():
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * pace
            optimiser.step()
        totals.update({part: loss.item() / CHECKPOINT_EVERY for part, loss in losses.items()})
        if step % CHECKPOINT_EVERY == 0 or step == steps:
            _save(checkpoint, parts, step)
            _export(network, output / f"{name}.onnx")
            report = " ".join(f"{part} {loss:.4f}" for part, loss in totals.items())
            print(f"{name} {step}/{steps} {time.process_time():.0f} CPU s: {report}", flush=True)
            totals.clear()


def _optimisers(network: Spotter | Reader) -> dict[str, torch.optim.Optimizer]:
    inner = [weight for weight in network.body[1:].parameters() if weight.ndim > 1]
    rest = [weight for weight in network.parameters() if not any(weight is w for w in inner)]
    return {
        "muon": Muon(inner, MUON_RATE, weight_decay=0.03),
        "adam": torch.optim.AdamW(rest, ADAM_RATE, weight_decay=0.01),
    }


def _restore(checkpoint: Path, parts: dict) -> int:
    if not checkpoint.exists():
        return 0
    saved = torch.load(checkpoint, weights_only=False)
    for name, part in parts.items():
        part.load_state_dict(saved[name])
    return saved["step"]


def _save(checkpoint: Path, parts: dict, step: int) -> None:
    partial = checkpoint.with_suffix(".partial")
    torch.save({"step": step} | {name: part.state_dict() for name, part in parts.items()}, partial)
    partial.replace(checkpoint)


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
