import av
import numpy as np
import pytest

from scorekeeper.camera.video import video_frames
from scorekeeper.errors import UnusableFileError

from ..running import json_lines, run


@pytest.mark.parametrize(
    ("name", "last_hands", "complaint"),
    [
        ("turned-midstream.ts", ["421", "542", "664"], ""),
        ("long-audio.mkv", ["653"], ""),
        ("cut-short.mp4", ["542", "664", "221"], "cut short"),
    ],
)
def test_an_awkward_video_gives_its_throws_and_is_called_damaged_only_if_it_is(cases, name, last_hands, complaint):
    done = run("watch", cases / "camera" / name, "--json")
    assert [throw["dice"] for throw in json_lines(done)][-3:] == last_hands
    assert (done.returncode, complaint in done.stderr, bool(done.stderr)) == (bool(complaint), True, bool(complaint))


def written(path, turned_degrees=0):
    options = {"movflags": "faststart"} if path.suffix in (".mp4", ".mov") else {}
    with av.open(str(path), "w", options=options) as video:
        track = video.add_stream("mpeg4", rate=20, width=96, height=64)
        if turned_degrees:
            track.set_display_rotation(turned_degrees)
        for count in range(120):
            picture = np.random.default_rng(count).integers(0, 80, (64, 96, 3), np.uint8)
            picture[:16, :16] = 255
            video.mux(track.encode(av.VideoFrame.from_ndarray(picture)))
        video.mux(track.encode())
    return path


@pytest.mark.parametrize("ending", ["mp4", "mov", "mkv", "avi"])
def test_each_kind_of_file_is_known_to_be_whole_or_cut_short(tmp_path, ending):
    path = written(tmp_path / f"clip.{ending}")
    assert len(list(video_frames(path))) == 120
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(UnusableFileError, match="cut short"):
        list(video_frames(path))


def test_a_phones_upright_video_is_upright(tmp_path):
    """Turned a quarter to the left, the bright corner goes from the top to the bottom."""
    picture = next(video_frames(written(tmp_path / "clip.mp4", 90))).picture
    assert picture.shape == (96, 64, 3) and picture[-12:, :12].min() > 200
