"""The two ultralytics networks, with their losses and the form in which they are exported."""

import copy
import os
import warnings
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import onnx
import onnxslim
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..errors import UnusableFileError
from ..vision.crops import CROP
from .finder_batches import CANVAS, finder_batch
from .reader_batches import reader_batch

# Read by ultralytics when it is imported: no telemetry, and no installing behind our back.
os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")

from ultralytics.nn.tasks import ClassificationModel, DetectionModel  # noqa: E402

HERE = Path(__file__).parent
Batch = dict[str, Tensor]
CLASSES = 7


class FinderNetwork(nn.Module):
    name, batch_size, new_share = "finder", 32, 0.35
    batch = staticmethod(finder_batch)
    example = {"pictures": torch.zeros((1, 256, 448, 3), dtype=torch.uint8)}
    outputs = ("boxes",)
    free_axes = {1: "rows", 2: "columns"}

    def __init__(self) -> None:
        super().__init__()
        yolo: Any = DetectionModel(str(HERE / "finder.yaml"), verbose=False)
        yolo.args = SimpleNamespace(box=5.0, cls=1.0, dfl=1.5)
        head = yolo.model[-1]
        head.dynamic = head.xyxy = True
        self.yolo: Any = yolo
        self._criterion: Any = None

    def forward(self, pictures: Tensor) -> Any:
        found = self.yolo(pictures.permute(0, 3, 1, 2).float() * (1 / 64) - 2)
        return found if self.training else found[0]

    def loss(self, found: dict[str, Any], batch: Batch) -> Tensor:
        # Made late, since it keeps to the device that the weights are on when it is made.
        self._criterion = self._criterion or self.yolo.init_criterion()
        found = found | {"boxes": found["boxes"].float(), "scores": found["scores"].float()}
        low, high = (batch["boxes"] / CANVAS).split(2, 1)
        boxes, holders = torch.cat([(low + high) / 2, high - low], 1), batch["holders"]
        targets = {"batch_idx": holders, "cls": torch.zeros_like(holders), "bboxes": boxes}
        return self._criterion(found, targets)[0].sum() / len(batch["pictures"])


class ReaderNetwork(nn.Module):
    name, batch_size, new_share = "reader", 128, 0.7
    batch = staticmethod(reader_batch)
    example = {"pictures": torch.zeros((2, CROP, CROP, 3), dtype=torch.uint8), "up": torch.zeros(2, 3)}
    outputs = ("logits", "lean")
    free_axes = {0: "crops"}
    HINTED_CHANNELS = {3: 64, 5: 128}
    """The hint shifts what these layers give."""

    def __init__(self) -> None:
        super().__init__()
        self.yolo: Any = ClassificationModel(str(HERE / "reader.yaml"), verbose=False)
        self.hint = nn.Sequential(nn.Linear(3, 32), nn.ReLU(), nn.Linear(32, sum(self.HINTED_CHANNELS.values())))

    def forward(self, crops: Tensor, up: Tensor) -> tuple[Tensor, Tensor]:
        # Each crop sets its own levels, so a dim lamp and a bright one look alike.
        x = crops.float().flatten(1)
        x = x - x.mean(1, keepdim=True)
        x = x / ((x * x).mean(1, keepdim=True).sqrt() + 6)
        x = x.reshape(-1, CROP, CROP, 3).permute(0, 3, 1, 2)
        parts = self.hint(up)[:, :, None, None].split(list(self.HINTED_CHANNELS.values()), 1)
        shifts = dict(zip(self.HINTED_CHANNELS, parts, strict=True))
        for number, layer in enumerate(self.yolo.model):
            x = layer(x) + shifts[number] if number in shifts else layer(x)
        x = x if self.training else x[1]
        return x[:, :CLASSES], x[:, CLASSES:]

    def loss(self, read: tuple[Tensor, Tensor], batch: Batch) -> Tensor:
        values = functional.cross_entropy(read[0].float(), batch["values"], label_smoothing=0.002)
        known = ~batch["leans"].isnan()
        misses = functional.smooth_l1_loss(read[1].float(), batch["leans"].nan_to_num(), beta=0.1, reduction="none")
        return values + 2 * (misses * known).sum() / known.sum().clamp(min=1)


Network = FinderNetwork | ReaderNetwork
NETWORKS = (FinderNetwork, ReaderNetwork)


def load_weights(network: Network, folder: Path) -> None:
    path = folder / f"{network.name}.pt"
    try:
        network.load_state_dict(torch.load(path, "cpu", weights_only=True)["network"])
    except Exception:  # what PyTorch raises depends on where in the file the damage is
        raise UnusableFileError(f"{path} is missing, or does not hold the {network.name}'s weights") from None


def part_way(network: Network, start: Path) -> Network:
    """From the weights in `start` towards its own. That keeps most of what is new, and forgets far less."""
    blend = type(network)()
    load_weights(blend, start)
    for given, own in zip(blend.parameters(), network.parameters(), strict=True):
        given.data.lerp_(own.data.cpu(), network.new_share)
    return blend


def export(network: Network, folder: Path) -> None:
    """Write the weights, and ONNX that takes 8-bit BGR pictures as OpenCV holds them."""
    network = copy.deepcopy(network).to("cpu", memory_format=torch.contiguous_format).eval()  # type: ignore[call-overload]
    folder.mkdir(parents=True, exist_ok=True)
    torch.save({"network": network.state_dict()}, folder / f"{network.name}.pt")
    network.yolo.fuse(verbose=False)
    path, inputs = folder / f"{network.name}.onnx", network.example
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, tuple(inputs.values()), path, dynamo=False, opset_version=17, input_names=list(inputs),
            output_names=list(network.outputs), dynamic_axes=dict.fromkeys(inputs, network.free_axes),
        )  # fmt: skip
    onnx.save(onnxslim.slim(onnx.load(path)), path)
