"""The network that tells how a die came, and its training."""

import warnings
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ...watcher.arrival import Arrival

MEMBERS, WIDTH, DROPOUT = 4, 64, 0.15
STEPS, BATCH, RATE, WEIGHT_DECAY = 8000, 384, 0.01, 0.1
JITTER = 0.15  # of each sign's spread, so that nothing hangs on its exact value in renders


class ArrivalNetwork(nn.Module):
    """Several small networks, whose chances are averaged: where they disagree, none is believed."""

    def __init__(self, signs: Tensor) -> None:
        super().__init__()
        self.mean, self.spread = nn.Buffer(signs.mean(0)), nn.Buffer(signs.std(0) + 0.05)
        self.members = nn.ModuleList(
            nn.Sequential(
                *(nn.Linear(signs.shape[1], WIDTH), nn.SiLU(), nn.Dropout(DROPOUT)),
                *(nn.Linear(WIDTH, WIDTH), nn.SiLU(), nn.Linear(WIDTH, len(Arrival()))),
            )
            for _ in range(MEMBERS)
        )

    def forward(self, signs: Tensor) -> Tensor:
        signs = (signs - self.mean) / self.spread
        if self.training:
            return torch.cat([member(signs + JITTER * torch.randn_like(signs)) for member in self.members])
        return torch.stack([member(signs).softmax(1) for member in self.members]).mean(0)


def train_arrival(signs: np.ndarray, answers: np.ndarray, path: Path, seed: int, effort: float = 1.0) -> None:
    torch.manual_seed(seed)
    given, wanted, steps = torch.from_numpy(signs), torch.from_numpy(answers), max(10, round(STEPS * effort))
    network = ArrivalNetwork(given)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps)
    for _ in range(steps):
        rows = torch.randint(len(given), (BATCH,))
        optimiser.zero_grad()
        functional.cross_entropy(network(given[rows]), wanted[rows].repeat(MEMBERS)).backward()
        optimiser.step()
        schedule.step()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(), (given[:2],), path, dynamo=False, opset_version=17, input_names=["signs"],
            output_names=["chances"], dynamic_axes={"signs": {0: "dice"}},
        )  # fmt: skip
