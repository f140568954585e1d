"""Opening photos as people have them."""

import re
import warnings
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from .errors import UnusableFileError
from .picture import Picture

MAX_MEGAPIXELS = 64
MAX_MEGABYTES = 400
ENDINGS = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff"}
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF")
_TOO_LARGE = f"the picture has more than {MAX_MEGAPIXELS} megapixels"

pillow_heif.register_heif_opener()


def photos_in(folder: Path) -> list[Path]:
    """The photos in a folder and below it, with 2 before 10. Hidden files are left out."""
    found = (
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in ENDINGS
        and not path.is_dir()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    return sorted(found, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(20), str(path)))


def check_file(path: Path) -> int:
    """The size of a file that is there and holds something."""
    try:
        size = path.stat().st_size
    except FileNotFoundError:
        raise UnusableFileError("there is no such file") from None
    except OSError as error:
        raise UnusableFileError(f"the file cannot be opened ({error.strerror})") from None
    if not path.is_file():
        raise UnusableFileError("this is not a file")
    if not size:
        raise UnusableFileError("the file is empty")
    return size


def open_photo(path: Path | str) -> Picture:
    """The upright photo in 8-bit colour, with any transparency laid on grey."""
    if check_file(Path(path)) > MAX_MEGABYTES * 1_000_000:
        raise UnusableFileError(f"the file is larger than {MAX_MEGABYTES} MB")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise UnusableFileError(_TOO_LARGE)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return _eight_bit(image)
    except UnidentifiedImageError:
        raise UnusableFileError("this is not a picture (JPEG, PNG, WebP, HEIC, AVIF, BMP or TIFF)") from None
    except Image.DecompressionBombError:
        raise UnusableFileError(_TOO_LARGE) from None
    except PermissionError:
        raise UnusableFileError("there is no permission to read the file") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise UnusableFileError("the picture is cut short or damaged") from None


def _eight_bit(image: Image.Image) -> Picture:
    if image.mode.startswith("I") or image.mode == "F":
        # Pillow would clip these at 255, and many cameras fill only 10 or 12 of the 16 bits.
        levels = np.asarray(image, np.float32)
        return cv2.cvtColor(cv2.convertScaleAbs(levels, alpha=255 / (float(levels.max()) or 1)), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
