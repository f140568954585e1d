"""Opening photos as people have them."""

import io
import math
import re
import warnings
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, JpegImagePlugin, TiffTags, UnidentifiedImageError

from .errors import UnusableFileError
from .picture import Picture

MAX_MEGAPIXELS, ENOUGH_MEGAPIXELS = 64, 17
MAX_SIDE = 32_000  # OpenCV warps nothing longer
MAX_MEGABYTES = 400
ENDINGS = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff"}
_FORMATS = ("PLAIN_JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF")
_TOO_LARGE = f"the picture has more than {MAX_MEGAPIXELS} megapixels"
_AVIF_BRANDS = (b"ftypavif", b"ftypavis")
# The entry for orientation in EXIF, in either byte order: tag 0x0112, type short, count 1, and the value.
_ORIENTATION_ENTRY = re.compile(rb"(?:\x12\x01\x03\x00\x01\x00\x00\x00|\x01\x12\x00\x03\x00\x00\x00\x01\x00)(.)")
_TURN_FOR_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class _PlainJpeg(JpegImagePlugin.JpegImageFile):
    """A JPEG whose print resolution is left unread: Pillow takes a file with an odd one for no picture at all."""

    def _read_dpi_from_exif(self) -> None:
        pass


Image.register_open("PLAIN_JPEG", _PlainJpeg, lambda start: start.startswith(b"\xff\xd8\xff"))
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
    return _open(path, MAX_MEGAPIXELS)[0]


def open_small_photo(path: Path | str) -> tuple[Picture, tuple[int, int]]:
    """The same, shrunk if it is larger than dice need; and the width and height that it has in full."""
    return _open(path, ENOUGH_MEGAPIXELS)


def _shrunk(image: Image.Image, megapixels: int) -> Image.Image:
    """A JPEG can be decoded small. The others are shrunk before any copy is made."""
    if (times := math.ceil(math.sqrt(image.width * image.height / (megapixels * 1_000_000)))) == 1:
        return image
    size = (max(1, image.width // times), max(1, image.height // times))
    image.draft(None, size)
    return image if image.size == size else image.resize(size, Image.Resampling.BOX)


def _source(path: Path) -> Path | io.BytesIO:
    """Hide an AVIF's EXIF, which must be flawless for Pillow to open it. An AVIF keeps its orientation elsewhere."""
    with path.open("rb") as file:
        if not file.read(len(b"sizeftypavif")).endswith(_AVIF_BRANDS):
            return path
    return io.BytesIO(re.sub(rb"(?s)(infe.{8})Exif", rb"\1skip", path.read_bytes(), count=1))


def _drop_tiff_extras(image: Image.Image) -> None:
    """Forget a TIFF's XMP and further EXIF, which Pillow would parse as it loads the pixels, and might fail on."""
    image.info.pop("xmp", None)
    for pointer in TiffTags.TAGS_V2_GROUPS.keys() & image.getexif().keys():
        del image.getexif()[pointer]


def _turn(image: Image.Image) -> Image.Transpose | None:
    """Find the turn that sets a loaded photo upright. ImageOps would write all the EXIF again, and fail on odd tags."""
    # Broken EXIF raises errors of many kinds, and none of them harms the pixels.
    with suppress(Exception):
        exif = image.getexif()
        # Pillow stops at the first tag that points outside the EXIF, which may come before the orientation.
        orientation = exif.get(ExifTags.Base.Orientation) or _ORIENTATION_ENTRY.findall(image.info["exif"])[0]
        return _TURN_FOR_ORIENTATION[max(orientation) if isinstance(orientation, bytes) else int(orientation)]
    return None


def _open(path: Path | str, megapixels: int) -> tuple[Picture, tuple[int, int]]:
    if check_file(Path(path)) > MAX_MEGABYTES * 1_000_000:
        raise UnusableFileError(f"the file is larger than {MAX_MEGABYTES} MB")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(_source(Path(path)), formats=_FORMATS) as whole:
            width, height = whole.size
            if width * height > MAX_MEGAPIXELS * 1_000_000:
                raise UnusableFileError(_TOO_LARGE)
            if max(width, height) > MAX_SIDE:
                raise UnusableFileError(f"the picture is {width}x{height} pixels, and no side may pass {MAX_SIDE:,}")
            if whole.format == "TIFF":
                _drop_tiff_extras(whole)
            image = _shrunk(whole, megapixels)
            image.load()
            if (turn := _turn(whole)) is not None:
                image = image.transpose(turn)
                whole.close()  # This frees the unturned copy, for a Pi's sake.
            is_turned = (image.width > image.height) != (width > height)
            return _eight_bit(image), (height, width) if is_turned else (width, height)
    except MemoryError:
        raise UnusableFileError("there is not enough memory to open the picture") from None
    except UnidentifiedImageError:
        raise UnusableFileError("this is not a picture (JPEG, PNG, WebP, HEIC, AVIF, BMP or TIFF)") from None
    except Image.DecompressionBombError:
        raise UnusableFileError(_TOO_LARGE) from None
    except PermissionError:
        raise UnusableFileError("there is no permission to read the file") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError):
        raise UnusableFileError("the picture is cut short or damaged") from None


def _eight_bit(image: Image.Image) -> Picture:
    if image.mode.startswith("I") or image.mode == "F":
        # Pillow would clip these at 255, and many cameras fill only 10 or 12 of the 16 bits.
        levels = np.asarray(image, np.float32)
        return cv2.cvtColor(cv2.convertScaleAbs(levels, alpha=255 / (float(levels.max()) or 1)), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
