"""The training loop. It resumes from its checkpoint, and each batch depends only on the seed and the step.

ultralytics' own trainer reads labelled files from disk; these networks are so small that batches have to be cut
from scenes in memory to keep them fed.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from .machine import Machine
from .material import Material
from .networks import Batch, Network

SAVE_EVERY = 250
WEIGHT_DECAY, LONGEST_GRADIENT = 0.03, 5.0
WARMING_STEPS, COOLING_SHARE = 150, 0.7
NEWTON_SCHULZ, NEWTON_SCHULZ_STEPS = (3.4445, -4.775, 2.0315), 5  # Muon's published coefficients


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Roughly, by Newton and Schulz. That of ultralytics works in bfloat16, which is slow on most processors."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    first, third, fifth = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = matrix @ matrix.T
        matrix = first * matrix + (third * gram + fifth * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    """Orthogonalised momentum for convolutions, scaled to take AdamW's rate. PyTorch's own takes only matrices."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"]:
                assert weight.grad is not None
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.07)
                update = _orthogonal(weight.grad.lerp(momentum, 0.93).flatten(1))
                weight.mul_(1 - group["lr"] * WEIGHT_DECAY)
                weight.sub_(update.reshape(weight.shape), alpha=group["lr"] * 0.2 * max(update.shape) ** 0.5)


def _optimisers(network: Network) -> list[torch.optim.Optimizer]:
    def is_hidden(weight: torch.Tensor) -> bool:
        return weight.ndim == 4 and min(weight.shape[:2]) >= 16

    hidden = [weight for weight in network.parameters() if is_hidden(weight)]
    others = [weight for weight in network.parameters() if not is_hidden(weight)]
    return [Muon(hidden, {"lr": 0.0}), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01)]


class _Batches(Dataset):
    def __init__(self, network: Network, material: Material, size: int, seed: int) -> None:
        self._cut, self._material, self._size, self._seed = network.batch, material, size, seed

    def __getitem__(self, step: int) -> dict[str, np.ndarray]:
        cv2.setNumThreads(0)
        return self._cut(np.random.default_rng([self._seed, step]), self._material, self._size)


class Learner:
    """One network, on its way through all its `steps`."""

    def __init__(
        self, network: Network, machine: Machine, checkpoint: Path, steps: int, rate: float, seed: int
    ) -> None:
        self.network = network.to(machine.device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
        self.steps, self.done = steps, 0
        self._machine, self._checkpoint, self._rate, self._seed = machine, checkpoint, rate, seed
        self._optimisers = _optimisers(network)
        if checkpoint.exists():
            saved = torch.load(checkpoint, "cpu", weights_only=True)
            network.load_state_dict(saved["network"])
            for optimiser, state in zip(self._optimisers, saved["optimisers"], strict=True):
                optimiser.load_state_dict(state)
            self.done = saved["step"]

    def keep_statistics(self) -> None:
        """Weights that were trained on large batches are thrown off by the statistics of small ones."""
        for layer in self.network.modules():
            if isinstance(layer, torch.nn.BatchNorm2d):
                layer.eval()

    def learn(self, material: Material, until: int, report: Callable[[int, float], None]) -> None:
        machine = self._machine
        torch.set_num_threads(machine.cores - machine.feeders)
        batches = _Batches(self.network, material, self.network.batch_size * machine.scale, self._seed)
        for batch in DataLoader(batches, None, sampler=range(self.done, until), num_workers=machine.feeders):
            loss = self._step({name: column.to(machine.device) for name, column in batch.items()})
            self.done += 1
            report(self.done, loss)
            if self.done % SAVE_EVERY == 0 or self.done == until:
                self._save()

    def _step(self, batch: Batch) -> float:
        network, machine = self.network, self._machine
        with torch.autocast(machine.device, torch.bfloat16, enabled=machine.has_bfloat16):
            out = network(*(batch[name] for name in network.example))
        loss = network.loss(out, batch)
        network.zero_grad()
        loss.backward()
        if torch.nn.utils.clip_grad_norm_(network.parameters(), LONGEST_GRADIENT).isfinite():
            warming, cooling = (self.done + 1) / WARMING_STEPS, (1 - self.done / self.steps) / COOLING_SHARE
            for optimiser in self._optimisers:
                optimiser.param_groups[0]["lr"] = self._rate * min(warming, 1.0, cooling)
                optimiser.step()
        return loss.item()

    def _save(self) -> None:
        partial, states = self._checkpoint.with_suffix(".partial"), [one.state_dict() for one in self._optimisers]
        torch.save({"network": self.network.state_dict(), "optimisers": states, "step": self.done}, partial)
        partial.replace(self._checkpoint)
