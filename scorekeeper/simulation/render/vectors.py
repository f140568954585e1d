"""Three-vectors as tuples, which Numba keeps in registers."""

import math
from typing import Any

import numba

Vec = tuple[float, float, float]

# No kernel allocates, so reference counting would only cost time.
kernel: Any = numba.njit(cache=True, fastmath=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload]


@kernel
def vec(row: Any) -> Vec:
    return (float(row[0]), float(row[1]), float(row[2]))


@kernel
def along(a: Vec, b: Vec, t: float) -> Vec:
    return (a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t)


@kernel
def scaled(a: Vec, t: float) -> Vec:
    return (a[0] * t, a[1] * t, a[2] * t)


@kernel
def tinted(a: Vec, b: Vec) -> Vec:
    return (a[0] * b[0], a[1] * b[1], a[2] * b[2])


@kernel
def mixed(a: Vec, b: Vec, t: float) -> Vec:
    return along(scaled(a, 1.0 - t), b, t)


@kernel
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def unit(a: Vec) -> Vec:
    return scaled(a, 1.0 / math.sqrt(dot(a, a) + 1e-18))


@kernel
def turned(axes: Any, a: Vec) -> Vec:
    """Apply a rotation held as nine numbers, row by row."""
    return (
        axes[0] * a[0] + axes[1] * a[1] + axes[2] * a[2],
        axes[3] * a[0] + axes[4] * a[1] + axes[5] * a[2],
        axes[6] * a[0] + axes[7] * a[1] + axes[8] * a[2],
    )


@kernel
def unturned(axes: Any, a: Vec) -> Vec:
    return (
        axes[0] * a[0] + axes[3] * a[1] + axes[6] * a[2],
        axes[1] * a[0] + axes[4] * a[1] + axes[7] * a[2],
        axes[2] * a[0] + axes[5] * a[1] + axes[8] * a[2],
    )


@kernel
def ramp(low: float, high: float, x: float) -> float:
    t = min(1.0, max(0.0, (x - low) / (high - low)))
    return t * t * (3.0 - 2.0 * t)
