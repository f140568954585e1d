"""The training loop. It resumes from its checkpoint, and each batch depends only on the seed and the step.

ultralytics' own trainer reads labelled files from disk; these networks are so small that batches have to be cut
from scenes in memory to keep them fed.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch

from .batches import Material
from .networks import Network, zeropower_via_newtonschulz5

SAVE_EVERY = 250
WEIGHT_DECAY = 0.05


class Muon(torch.optim.Optimizer):
    """Orthogonalised momentum for convolutions, scaled to take AdamW's rate. PyTorch's own takes only matrices."""

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"]:
                assert weight.grad is not None
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.07)
                update = zeropower_via_newtonschulz5(weight.grad.lerp(momentum, 0.93).flatten(1))
                weight.mul_(1 - group["lr"] * WEIGHT_DECAY)
                weight.sub_(update.reshape(weight.shape), alpha=group["lr"] * 0.2 * max(update.shape) ** 0.5)


def _optimisers(network: Network) -> list[torch.optim.Optimizer]:
    def is_hidden(weight: torch.Tensor) -> bool:
        return weight.ndim == 4 and min(weight.shape[:2]) >= 16

    hidden = [weight for weight in network.parameters() if is_hidden(weight)]
    others = [weight for weight in network.parameters() if not is_hidden(weight)]
    return [Muon(hidden, {"lr": 0.0}), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)]


def fit(
    network: Network,
    material: Material,
    checkpoint: Path,
    steps: int,
    rate: float,
    seed: int,
    report: Callable[[int, float], None],
    start_from: Path | None = None,
) -> None:
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimisers, done = _optimisers(network), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["step"]
    elif start_from:
        network.load_state_dict(torch.load(start_from)["network"])
    has_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    for step in range(done + 1, steps + 1):
        pictures, truth = network.batch(np.random.default_rng([seed, step]), material, network.batch_size)
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
            out = network(torch.from_numpy(pictures))
        loss = network.loss(out, torch.from_numpy(truth))
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / 150, 1.0, 0.01 + (1 - step / steps) / 0.7)
            optimiser.step()
        report(step, loss.item())
        if step % SAVE_EVERY == 0 or step == steps:
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            partial = checkpoint.with_suffix(".partial")
            states = [optimiser.state_dict() for optimiser in optimisers]
            torch.save({"network": network.state_dict(), "optimisers": states, "step": step}, partial)
            partial.replace(checkpoint)
