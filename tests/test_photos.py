import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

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


ORIENTATION, MAKE, X_RESOLUTION, UNIT, XMP, EXIF_POINTER, INTEROP_POINTER = 274, 271, 282, 296, 700, 34665, 40965
BYTE, TEXT, SHORT, LONG, FRACTION, SIGNED = 1, 2, 3, 4, 5, 9
ENTRY = struct.Struct("<HHI4s")
ROOM_FOR_EXIF = 200
USUAL_TAGS = {ORIENTATION: (SHORT, 1, b"\6"), UNIT: (SHORT, 1, b"\2")}
ODD_TAGS = {
    "text for a fraction": {X_RESOLUTION: (TEXT, 3, b"72")},
    "one letter for a fraction": {X_RESOLUTION: (TEXT, 2, b"7")},
    "a number for text": {MAKE: (SHORT, 2, b"\1\0\2")},
    "a number for XMP": {XMP: (LONG, 1, b"\1")},
    "a pointer to nowhere": {EXIF_POINTER: (SIGNED, 1, b"\xff" * 4)},
    "a pointer out of place": {INTEROP_POINTER: (LONG, 1, b"\x08")},
    "orientation as text": {ORIENTATION: (TEXT, 2, b"6")},
    "orientation as a byte": {ORIENTATION: (BYTE, 1, b"\6")},
}
WITH_EXIF = ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"]


def directory(tags):
    entries = b"".join(ENTRY.pack(tag, *tags[tag]) for tag in sorted(tags))
    return struct.pack("<H", len(tags)) + entries + bytes(4)


def saved(form, **options):
    Image.fromarray(np.rot90(UPRIGHT)).save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def with_exif(form, exif):
    """Save the photo on its side. Pillow would mend or refuse odd EXIF in some forms, so there it is put in after."""
    if form not in ("HEIF", "AVIF"):
        return saved(form, exif=b"Exif\0\0" + exif)
    sound = Image.Exif()
    sound.update({ORIENTATION: 6, MAKE: "x" * ROOM_FOR_EXIF})
    data = saved(form, exif=sound.tobytes())
    start = data.index(b"MM\0*")
    return data[:start] + exif.ljust(ROOM_FOR_EXIF, b"\0") + data[start + ROOM_FOR_EXIF :]


def with_tags(form, tags):
    if form != "TIFF":
        return with_exif(form, b"II*\0\x08\0\0\0" + directory(tags))
    data = saved(form)
    (start,) = struct.unpack_from("<I", data, 4)
    own = {tag: rest for tag, *rest in ENTRY.iter_unpack(data[start + 2 :][: ENTRY.size * data[start]])}
    return data[:4] + struct.pack("<I", len(data)) + data[8:] + directory(own | tags)


def opens_as(picture, data, folder):
    (folder / "photo").write_bytes(data)
    opened = open_photo(folder / "photo")
    return opened.shape == picture.shape and np.abs(opened.astype(int) - picture).mean() < 5


@pytest.mark.parametrize("form", [*WITH_EXIF, "TIFF"])
@pytest.mark.parametrize("oddity", ODD_TAGS)
def test_a_photo_with_an_odd_tag_opens_upright(tmp_path, form, oddity):
    assert opens_as(UPRIGHT, with_tags(form, USUAL_TAGS | ODD_TAGS[oddity]), tmp_path)


@pytest.mark.parametrize("form", WITH_EXIF)
def test_the_orientation_is_found_after_a_tag_that_points_outside_the_exif(tmp_path, form):
    assert opens_as(UPRIGHT, with_tags(form, USUAL_TAGS | {MAKE: (FRACTION, 1, b"\xff\xff")}), tmp_path)


@pytest.mark.parametrize("form", WITH_EXIF)
@pytest.mark.parametrize("exif", [b"no EXIF at all", b"II*\0", b"II*\0\xff\xff\xff\xff"])
def test_a_photo_with_broken_exif_opens(tmp_path, form, exif):
    is_turned_elsewhere = form in ("HEIF", "AVIF")
    assert opens_as(UPRIGHT if is_turned_elsewhere else np.rot90(UPRIGHT), with_exif(form, exif), tmp_path)


@pytest.mark.parametrize("form", ["JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_honoured_once(tmp_path, form, orientation):
    data = with_tags(form, {ORIENTATION: (SHORT, 1, bytes([orientation]))})
    assert opens_as(np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data)))), data, tmp_path)


def test_a_real_photo_with_an_odd_tag_is_read(cases, reader):
    assert [die.value for die in reader.read(open_photo(cases / "files" / "odd-exif.jpg"))] == [1] * 5


def test_an_absurd_shape_is_refused(tmp_path):
    Image.new("L", (40_000, 2)).save(tmp_path / "thread.png")
    with pytest.raises(UnusableFileError, match="no side may pass"):
        open_photo(tmp_path / "thread.png")


def test_a_folder_is_in_counting_order_without_hidden_files(tmp_path):
    for name in ("10.jpg", "2.jpg", "._2.jpg", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in photos_in(tmp_path)] == ["2.jpg", "10.jpg"]
