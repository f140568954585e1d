"""One die as seen in a picture."""

from dataclasses import dataclass, replace

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Die:
    value: int
    confidence: float
    sure: bool
    box: Box
    lean: tuple[float, float] = (0.0, 0.0)
    """Which way its top face points in the picture: zero from overhead, of length one edge on."""
    legible: bool = False
    """Whether its value is sure, provided that it is a die."""

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2

    @property
    def size(self) -> float:
        return (self.box[2] - self.box[0] + self.box[3] - self.box[1]) / 2

    def shifted(self, right: int, down: int) -> "Die":
        return replace(self, box=(self.box[0] + right, self.box[1] + down, self.box[2] + right, self.box[3] + down))

    def as_json(self) -> dict[str, object]:
        return {"value": self.value, "confidence": round(self.confidence, 4), "sure": self.sure, "box": list(self.box)}
