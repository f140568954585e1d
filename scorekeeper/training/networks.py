"""The two ultralytics networks, with their losses and the form in which they are exported."""

import copy
import os
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import onnx
import onnxslim
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..vision.crops import CROP
from .batches import finder_batch, reader_batch

# Read by ultralytics when it is imported: no telemetry, and no installing behind our back.
os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")

from ultralytics.nn.tasks import ClassificationModel, DetectionModel  # noqa: E402
from ultralytics.optim.muon import zeropower_via_newtonschulz5 as zeropower_via_newtonschulz5  # noqa: E402

HERE = Path(__file__).parent


class FinderNetwork(nn.Module):
    batch = staticmethod(finder_batch)
    batch_size = 32
    outputs = ("boxes",)
    example = (1, 256, 448, 3)
    free_axes = {1: "rows", 2: "columns"}

    def __init__(self) -> None:
        super().__init__()
        self.yolo: Any = DetectionModel(str(HERE / "finder.yaml"), verbose=False)
        self.yolo.args = SimpleNamespace(box=5.0, cls=1.0, dfl=1.5)
        head = self.yolo.model[-1]
        head.dynamic = head.xyxy = True
        self.criterion = self.yolo.init_criterion()

    def forward(self, pictures: Tensor) -> Any:
        found = self.yolo(pictures.permute(0, 3, 1, 2).float() * (1 / 64) - 2)
        return found if self.training else found[0]

    def loss(self, found: dict[str, Any], truth: Tensor) -> Tensor:
        found = found | {"boxes": found["boxes"].float(), "scores": found["scores"].float()}
        low, high = (truth[:, k : k + 2] / (found["feats"][0].shape[-1] * 8) for k in (1, 3))
        boxes = torch.cat([(low + high) / 2, high - low], 1)
        targets = {"batch_idx": truth[:, 0], "cls": torch.zeros(len(truth)), "bboxes": boxes}
        return self.criterion(found, targets)[0].sum() / self.batch_size


class ReaderNetwork(nn.Module):
    batch = staticmethod(reader_batch)
    batch_size = 128
    outputs = ("logits", "lean")
    example = (2, CROP, CROP, 3)
    free_axes = {0: "crops"}

    def __init__(self) -> None:
        super().__init__()
        self.yolo: Any = ClassificationModel(str(HERE / "reader.yaml"), verbose=False)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        # Each crop sets its own levels, so a dim lamp and a bright one look alike.
        x = crops.float().flatten(1)
        x = x - x.mean(1, keepdim=True)
        x = x / ((x * x).mean(1, keepdim=True).sqrt() + 6)
        out = self.yolo.model(x.reshape(-1, CROP, CROP, 3).permute(0, 3, 1, 2))
        out = out if self.training else out[1]
        return out[:, :7], out[:, 7:]

    def loss(self, read: tuple[Tensor, Tensor], truth: Tensor) -> Tensor:
        values = functional.cross_entropy(read[0].float(), truth[:, 0].long(), label_smoothing=0.002)
        known = ~truth[:, 1].isnan()
        return values + 2 * functional.smooth_l1_loss(read[1].float()[known], truth[known, 1:], beta=0.1)


Network = FinderNetwork | ReaderNetwork


def export(network: Network, path: Path) -> None:
    """Write ONNX that takes 8-bit BGR pictures as OpenCV holds them."""
    network = copy.deepcopy(network).to(memory_format=torch.contiguous_format).eval()  # type: ignore[call-overload]
    network.yolo.fuse(verbose=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = str(path.with_suffix(".partial"))
    torch.onnx.export(
        network, (torch.from_numpy(np.zeros(network.example, np.uint8)),), partial, dynamo=False, opset_version=17,
        input_names=["pictures"], output_names=list(network.outputs), dynamic_axes={"pictures": network.free_axes},
    )  # fmt: skip
    onnx.save(onnxslim.slim(onnx.load(partial)), partial)
    Path(partial).replace(path)
