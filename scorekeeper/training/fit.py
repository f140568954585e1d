"""The training loop. It resumes from its checkpoint, and each batch depends only on the seed and the step.

ultralytics' own trainer reads labelled files from disk; these networks are so small that batches have to be cut
from scenes in memory to keep them fed.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from .batches import Material
from .networks import Network

SAVE_EVERY = 250


def _optimiser(network: Network) -> torch.optim.Optimizer:
    weights = [p for p in network.parameters() if p.ndim > 1]
    others = [p for p in network.parameters() if p.ndim <= 1]
    groups = [{"params": weights, "weight_decay": 0.05}, {"params": others, "weight_decay": 0.0}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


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
    optimiser, done = _optimiser(network), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    elif start_from:
        network.load_state_dict(torch.load(start_from)["network"])
    has_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    for step in range(done + 1, steps + 1):
        for group in optimiser.param_groups:
            group["lr"] = rate * min(step / 150, 1.0, 0.01 + (1 - step / steps) / 0.7)
        pictures, truth = network.batch(np.random.default_rng([seed, step]), material, network.batch_size)
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
            out = network(torch.from_numpy(pictures))
        loss = network.loss(out, torch.from_numpy(truth))
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        report(step, loss.item())
        if step % SAVE_EVERY == 0 or step == steps:
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            partial = checkpoint.with_suffix(".partial")
            torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}, partial)
            partial.replace(checkpoint)
