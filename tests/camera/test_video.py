import struct

import av
import numpy as np
import pytest
from click.testing import CliRunner

from scorekeeper.camera.video import video_frames
from scorekeeper.cli import main
from scorekeeper.errors import UnusableFileError

from ..running import json_lines

RATE, SECONDS, SOUND_RATE = 20, 6, 8000


@pytest.mark.parametrize(
    ("name", "last_hands", "complaint"),
    [
        ("camera/turned-midstream.ts", ["421", "542", "664"], ""),
        ("camera/long-audio.mkv", ["653"], ""),
        ("camera/cut-short.mp4", ["542", "664", "221"], "cut short"),
        ("files/trimmed.mov", ["421", "542"], ""),
    ],
)
def test_an_awkward_video_gives_its_throws_and_is_called_damaged_only_if_it_is(cases, name, last_hands, complaint):
    done = CliRunner().invoke(main, ["watch", str(cases / name), "--json"], catch_exceptions=False)
    assert [throw["dice"] for throw in json_lines(done)][-3:] == last_hands
    assert (done.exit_code, complaint in done.stderr, bool(done.stderr)) == (bool(complaint), True, bool(complaint))


def written(path, sound_seconds=0):
    options = {"movflags": "faststart"} if path.suffix in (".mp4", ".mov") else {}
    with av.open(str(path), "w", options=options) as video:
        track = video.add_stream("mpeg4", rate=RATE, width=96, height=64)
        video.metadata["title"] = track.metadata["title"] = track.metadata["handler_name"] = "Chloe"
        if sound_seconds:
            sound = video.add_stream("aac", rate=SOUND_RATE, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, sound_seconds * SOUND_RATE), np.float32), "fltp", "mono")
            silence.sample_rate, silence.pts = SOUND_RATE, 0
            video.mux([*sound.encode(silence), *sound.encode()])
        for count in range(SECONDS * RATE):
            picture = np.random.default_rng(count).integers(0, 80, (64, 96, 3), np.uint8)
            picture[:16, :16] = 255
            video.mux(track.encode(av.VideoFrame.from_ndarray(picture)))
        video.mux(track.encode())
    return path


def trimmed(path, start, stop):
    """Rewrite each track's edit list, as a phone does, and leave every frame in the file."""
    content, at = bytearray(path.read_bytes()), 0

    def ticks_a_second(header):
        return struct.unpack_from(">I", content, content.index(header, at) + 16)[0]

    movie_ticks = ticks_a_second(b"mvhd")
    while (at := content.find(b"elst", at + 1, content.index(b"mdat"))) > 0:
        edit = (round((stop - start) * movie_ticks), round(start * ticks_a_second(b"mdhd")))
        struct.pack_into(">II", content, at + 12, *edit)
    path.write_bytes(content)
    return path


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    return path


@pytest.mark.parametrize("ending", ["mp4", "mov", "mkv", "avi"])
def test_each_kind_of_file_is_known_to_be_whole_or_cut_short(tmp_path, ending):
    path = written(tmp_path / f"clip.{ending}")
    assert len(list(video_frames(path))) == SECONDS * RATE
    with pytest.raises(UnusableFileError, match="cut short"):
        list(video_frames(cut_short(path)))


@pytest.mark.parametrize(("start", "stop"), [(1.5, 6), (0, 4.5), (1.5, 4.5)])
@pytest.mark.parametrize(("ending", "sound_seconds"), [("mp4", 0), ("mov", 0), ("mp4", 6), ("mov", 8)])
def test_a_trimmed_video_plays_what_was_kept_and_is_cut_short_only_if_it_is(
    tmp_path, ending, sound_seconds, start, stop
):
    path = trimmed(written(tmp_path / f"clip.{ending}", sound_seconds), start, stop)
    assert len(list(video_frames(path))) == (stop - start) * RATE
    with pytest.raises(UnusableFileError, match="cut short"):
        list(video_frames(cut_short(path)))


@pytest.mark.parametrize("ending", ["mp4", "mkv", "avi"])
def test_a_tag_that_is_not_utf_8_does_no_harm(tmp_path, ending):
    path = written(tmp_path / f"clip.{ending}")
    assert b"Chloe" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Chloe", "Chloé".encode("latin-1")))
    assert len(list(video_frames(path))) == SECONDS * RATE


def test_a_phones_upright_video_is_upright(tmp_path):
    """Turned a quarter to the left, the bright corner goes from the top to the bottom."""
    path, one = written(tmp_path / "clip.mp4"), 1 << 16
    content = bytearray(path.read_bytes())
    # The track's header holds the matrix that turns it.
    struct.pack_into(">5i", content, content.index(b"tkhd") + 44, 0, -one, 0, one, 0)
    path.write_bytes(content)
    picture = next(video_frames(path)).picture
    assert picture.shape == (96, 64, 3) and picture[-12:, :12].min() > 200
