import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from scorekeeper.errors import UnusableFileError
from scorekeeper.photos import open_photo, open_small_photo, photos_in

UPRIGHT = np.zeros((64, 96, 3), np.uint8)
UPRIGHT[:32, :48] = 255


def turned_with_exif():
    exif = Image.Exif()
    exif[0x0112] = 6
    return Image.fromarray(np.rot90(UPRIGHT)), {"exif": exif.tobytes()}


FORMS = {
    "plain.JPG": (Image.fromarray(UPRIGHT), {}),
    "dés æøå.webp": (Image.fromarray(UPRIGHT), {}),
    "phone.HEIC": turned_with_exif(),
    "turned.jpeg": turned_with_exif(),
    "turned.png": turned_with_exif(),
    "grey.png": (Image.fromarray(UPRIGHT[..., 0]), {}),
    "alpha.png": (Image.fromarray(UPRIGHT).convert("RGBA"), {}),
    "palette.png": (Image.fromarray(UPRIGHT).convert("P"), {}),
    "print.jpg": (Image.fromarray(UPRIGHT).convert("CMYK"), {}),
    "sixteen.png": (Image.fromarray(UPRIGHT[..., 0].astype(np.uint16) * 250 + 1000), {}),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_photo_opens_upright_in_any_form_and_is_refused_when_cut_short(tmp_path, name):
    image, options = FORMS[name]
    image.save(tmp_path / name, **options)
    assert photos_in(tmp_path) == [tmp_path / name]
    assert np.abs(open_photo(tmp_path / name).astype(int) - UPRIGHT).mean() < 5
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) * 2 // 3])
    with pytest.raises(UnusableFileError):
        open_photo(tmp_path / name)


@pytest.mark.parametrize("side", [9000, 60_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(tmp_path, side):
    Image.new("L", (1, 1)).save(tmp_path / "huge.png")
    data = (tmp_path / "huge.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    (tmp_path / "huge.png").write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(UnusableFileError, match="more than 64 megapixels"):
        open_photo(tmp_path / "huge.png")


@pytest.mark.parametrize("name", ["large.jpg", "large.png"])
def test_a_large_photo_can_be_opened_small_and_upright(tmp_path, name):
    image, options = turned_with_exif()
    image.convert("L").resize((4000, 6000), Image.Resampling.NEAREST).save(tmp_path / name, **options)
    picture, size = open_small_photo(tmp_path / name)
    assert (picture.shape, size) == ((2000, 3000, 3), (6000, 4000))
    assert picture[500, 500, 0] > 250 > picture[1500, 500, 0]


def test_an_absurd_shape_is_refused(tmp_path):
    Image.new("L", (40_000, 2)).save(tmp_path / "thread.png")
    with pytest.raises(UnusableFileError, match="no side may pass"):
        open_photo(tmp_path / "thread.png")


def test_a_folder_is_in_counting_order_without_hidden_files(tmp_path):
    for name in ("10.jpg", "2.jpg", "._2.jpg", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in photos_in(tmp_path)] == ["2.jpg", "10.jpg"]
