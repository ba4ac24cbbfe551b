"""Trains a network with PyTorch, and stores it as `solver.pictures.network` runs it."""

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from solver.pictures import finding, gaps, numbers, seams
from solver.pictures.network import Network
from tools.reader.examples import NO_NUMBER

Loss = Callable[[Callable[[Any], Any], np.random.Generator], Any]  # of one random batch
_REPORTS = 40
# Half precision is far slower on a processor that has no instructions for it.
_HAS_BFLOAT16 = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
_IN_HALF_PRECISION = (seams.EDGES, gaps.GAPS) if _HAS_BFLOAT16 else ()
_PIECES_A_BATCH = 100


def train(network: Network, loss_of: Loss, steps: int, seed: int) -> None:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    model = _model(network)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.08)
    losses = []
    began = time.monotonic()
    for step in range(1, steps + 1):
        loss = loss_of(lambda images: _run(network, model, images), random)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 3)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % math.ceil(steps / _REPORTS) == 0 or step == steps:
            seconds = time.monotonic() - began
            print(f"{step:6} {seconds:6.0f} s  loss {np.mean(losses):.4f}", flush=True)
            losses.clear()
            _store(network, model)


def _model(network: Network) -> Any:
    parts = []
    channels = network.inputs
    for layer in network.layers:
        convolution = nn.Conv2d(channels, layer.channels, 3, layer.stride, 1, bias=False)
        parts.append(nn.Sequential(convolution, nn.BatchNorm2d(layer.channels), nn.ReLU(True)))
        channels = layer.channels
    model = nn.ModuleList([*parts, nn.Linear(channels, network.outputs)])
    return model.to(memory_format=torch.channels_last)


def _run(network: Network, model: Any, images: Any) -> Any:
    seen = [torch.from_numpy(np.ascontiguousarray(images, np.float32)).permute(0, 3, 1, 2)]
    with torch.autocast("cpu", enabled=network in _IN_HALF_PRECISION):
        for layer, part in zip(network.layers, model, strict=False):
            values = seen[-1]
            if layer.joins:
                values = functional.interpolate(values, scale_factor=2) + seen[layer.joins]
            seen.append(part(values))
    last = seen[-1].float()
    return model[-1](last.amax((2, 3)) if network.pooled else last.permute(0, 2, 3, 1))


def _store(network: Network, model: Any) -> None:
    """Each batch normalisation is folded into its convolution."""
    pairs = []
    for convolution, norm, _ in model[:-1]:
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        kernel = convolution.weight.permute(2, 3, 1, 0).flatten(0, 2) * gain
        pairs.append((kernel, norm.bias - gain * norm.running_mean))
    stored = {}
    for number, pair in enumerate([*pairs, (model[-1].weight.T, model[-1].bias)]):
        kernel, bias = (each.detach().numpy() for each in pair)
        scale = np.abs(kernel).max(axis=0) / 127 + 1e-12
        stored[f"kernel{number}"] = np.rint(kernel / scale).astype(np.int8)
        stored |= {f"scale{number}": scale, f"bias{number}": bias}
    np.savez_compressed(network.path, **stored)


def _batches(folder: Path, names: tuple[str, str], size: int) -> Callable[[Any], list[Any]]:
    paths = (sorted(folder.glob(f"{name}-*.npy")) for name in names)
    parts = [[np.load(path, mmap_mode="r") for path in pair] for pair in zip(*paths, strict=True)]

    def batch(random: np.random.Generator) -> list[Any]:
        images, answers = parts[random.integers(len(parts))]
        chosen = random.integers(len(images), size=size)
        return [images[chosen][..., random.permutation(3)], answers[chosen]]

    return batch


def finder_loss(folder: Path) -> Loss:
    batch = _batches(folder, ("views", "lattices"), 12)

    def loss(run: Callable[[Any], Any], random: np.random.Generator) -> Any:
        views, lattices = batch(random)
        if random.random() < 0.3:  # rows become columns, as in a photo that lies on its side
            views = views.swapaxes(1, 2)
            lattices = lattices.swapaxes(1, 2)[..., [0, 1, 3, 2, 5, 4, 7, 6, 9, 8]]
        if random.random() < 0.4:  # and left becomes right
            views = views[:, :, ::-1]
            lattices = lattices[:, :, ::-1] * [1, 1, 1, 1, -1, 1, 1, 1, -1, -1]
        found = run(finding.evened(views) * random.choice([1, 1, 1, -1]))
        wanted = torch.from_numpy(lattices.astype(np.float32))
        known = wanted[..., finding.INSIDE] >= 0
        inside = wanted[..., finding.INSIDE] > 0
        odds = functional.binary_cross_entropy_with_logits
        extent = odds(found[known][:, finding.INSIDE], wanted[known][:, finding.INSIDE])
        found = found[inside]
        wanted = wanted[inside]
        errors = functional.smooth_l1_loss(found, wanted, reduction="none", beta=0.1).mean(0)
        blank = odds(found[:, finding.BLANK], wanted[:, finding.BLANK])
        shape = errors[finding.PITCHES].mean() + errors[finding.SLOPES].mean()
        return 3 * extent + blank + 1.5 * errors[finding.PHASES].mean() + shape

    return loss


def numbers_loss(folder: Path) -> Loss:
    batch = _batches(folder, ("cells", "numbers"), 96)

    def loss(run: Callable[[Any], Any], random: np.random.Generator) -> Any:
        cells, labels = batch(random)
        cells = np.roll(cells, random.integers(-2, 3, size=2), axis=(1, 2))
        found = run(numbers.evened(cells) * random.choice([1, -1], (len(cells), 1, 1, 1)))
        wanted = torch.from_numpy(labels.astype(np.int64))
        bare = wanted == NO_NUMBER
        presence = functional.binary_cross_entropy_with_logits(found[:, -1], bare.float())
        found = found[~bare]
        wanted = wanted[~bare]
        tens = functional.cross_entropy(found[:, :10], wanted // 10)
        return presence + tens + functional.cross_entropy(found[:, 10:20], wanted % 10)

    return loss


def _boards(folder: Path, name: str) -> Callable[[Any], list[tuple[Any, Any]]]:
    """A batch is a few boards of one size, recoloured, mirrored and turned. Each has its pictures,
    and the row and column where each belongs, or NaN for the gap."""
    paths = (sorted(folder.glob(f"board-{each}-*.npy")) for each in (name, "tiles"))
    parts = [[np.load(path, mmap_mode="r") for path in pair] for pair in zip(*paths, strict=True)]

    def board(random: np.random.Generator, pictures: Any, tiles: Any) -> tuple[Any, Any]:
        homes = np.stack(np.divmod(tiles - 1.0, math.isqrt(len(tiles))), axis=-1)
        homes[tiles == 0] = np.nan
        if random.random() < 0.5:
            pictures = pictures[..., random.permutation(3)]
        if random.random() < 0.5:
            pictures = pictures[:, :, ::-1]
            homes[:, 1] *= -1
        if random.random() < 0.15:
            pictures = pictures.swapaxes(1, 2)
            homes = homes[:, ::-1]
        return pictures, homes

    def batch(random: np.random.Generator) -> list[tuple[Any, Any]]:
        pictures, tiles = parts[random.integers(len(parts))]
        chosen = random.integers(len(tiles), size=_PIECES_A_BATCH // tiles.shape[1])
        return [board(random, pictures[number], tiles[number]) for number in chosen]

    return batch


def seams_loss(folder: Path) -> Loss:
    """Each edge picks its neighbour among the board's pieces, or none."""
    batch = _boards(folder, "pieces")

    def picking(first: Any, second: Any, fits: Any) -> Any:
        both = first[:, :, None] + second[:, None]
        apart = (first[:, :, None] - second[:, None])[..., seams.SAME].abs().sum(-1)
        apart = apart + both[..., seams.OPPOSITE].abs().sum(-1)
        weight = functional.softplus(both[..., seams.WEIGHT])
        odds = (both[..., seams.ODDS] - weight * apart.log1p()).sum(-1)
        odds = odds - 1e4 * torch.eye(odds.shape[1])
        total = 0
        for given, truth in ((odds, fits), (odds.transpose(1, 2), fits.swapaxes(1, 2))):
            wanted = np.where(truth.any(axis=2), truth.argmax(axis=2), truth.shape[2]).ravel()
            choices = functional.pad(given, (0, 1)).flatten(0, 1)
            total = total + functional.cross_entropy(choices, torch.from_numpy(wanted))
        return total / 2

    def loss(run: Callable[[Any], Any], random: np.random.Generator) -> Any:
        pictures, homes = map(np.stack, zip(*batch(random), strict=True))
        found = run(np.concatenate([seams.edge_strips(each) for each in pictures]))[:, :, 0]
        right, left, bottom, top = found.unflatten(0, (len(homes), 4, -1)).unbind(1)
        steps = homes[:, None] - homes[:, :, None]
        beside, below = ((steps == way).all(axis=-1) for way in ((0, 1), (1, 0)))
        return (picking(right, left, beside) + picking(bottom, top, below)) / 2

    return loss


def gaps_loss(folder: Path) -> Loss:
    """Each board picks its gap, or none."""
    batch = _boards(folder, "views")

    def loss(run: Callable[[Any], Any], random: np.random.Generator) -> Any:
        pictures, homes = map(np.stack, zip(*batch(random), strict=True))
        found = run(np.concatenate([gaps.in_context(each) for each in pictures]))
        is_gap = np.isnan(homes[..., 0])
        wanted = np.where(is_gap.any(axis=1), is_gap.argmax(axis=1), is_gap.shape[1])
        choices = functional.pad(found.reshape(is_gap.shape), (0, 1))
        return functional.cross_entropy(choices, torch.from_numpy(wanted))

    return loss
