"""What there is to train on."""

import os
from dataclasses import dataclass

import torch

# These networks are so small that a GPU takes this many batches at once in the time of one.
BATCHES_AT_ONCE_ON_A_GPU = 8
CORES_FED_BY_ONE = 4


@dataclass(frozen=True)
class Machine:
    device: str
    cores: int

    @classmethod
    def found(cls) -> "Machine":
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return cls(
            "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu", cores
        )

    @property
    def scale(self) -> int:
        """Of the batches, and of the tables that they are cut from."""
        return 1 if self.device == "cpu" else BATCHES_AT_ONCE_ON_A_GPU

    @property
    def feeders(self) -> int:
        """Processes that cut batches. With none, the training cuts its own."""
        return self.cores // CORES_FED_BY_ONE if self.device == "cpu" else self.cores - 1

    @property
    def has_bfloat16(self) -> bool:
        if self.device == "cuda":
            return torch.cuda.is_bf16_supported(including_emulation=False)
        return self.device == "cpu" and torch.cpu._is_avx512_bf16_supported()
