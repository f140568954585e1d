import cv2
import numpy as np
import pytest

from scorekeeper.camera.footage import video_frames
from scorekeeper.picture import Frame
from scorekeeper.training.film.evening import random_play, strangers_table, table_life
from scorekeeper.training.film.marking import SILENT_FAULTS, mark
from scorekeeper.training.film.players import Truth
from scorekeeper.watcher import Doubt, Throw, Watcher
from scorekeeper.watcher.listing import throws_in

from ..footage import frames, table_with

CHANGES = {
    "as it is": lambda picture: picture,
    "half the size": lambda picture: cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
    "on its side": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
}


@pytest.mark.parametrize(("change", "every"), [*((name, 1) for name in CHANGES), ("as it is", 3)])
@pytest.mark.parametrize(("clip", "hand"), [("throw-1.mp4", "43211"), ("throw-2.mp4", "33221")])
def test_a_real_clip_gives_exactly_its_one_throw(photos, reader, clip, hand, change, every):
    numbered = enumerate(video_frames(photos / "videos" / clip))
    footage = (Frame(frame.time, CHANGES[change](frame.picture)) for number, frame in numbered if number % every == 0)
    assert [(throw.hand, throw.sure) for throw in throws_in(footage, reader, 5)] == [(hand, True)]


@pytest.fixture
def watch(photos, reader):
    """Each shot is a hand and its layout, or a picture, and its seconds."""

    def reported(*shots, dice=3):
        pictures = [
            (table_with(photos, *what) if isinstance(what, tuple) else what, seconds) for what, seconds in shots
        ]
        return [(throw.hand, throw.doubt) for throw in throws_in(frames(pictures), reader, dice)]

    return reported


BARE, THROWN = (("",), 0.5), (("421", 0), 1)


def test_dice_already_lying_there_are_no_throw(watch):
    assert watch(THROWN, BARE, (("654", 1), 1)) == [("654", None)]


def test_one_changed_die_is_a_throw_of_all_three(watch):
    assert watch(BARE, THROWN, (("42", 0), 1.5), (("426", 0), 1)) == [("421", None), ("642", None)]


def test_the_same_values_elsewhere_after_leaving_are_a_throw(watch):
    assert watch(BARE, THROWN, BARE, (("421", 1), 1)) == [("421", None)] * 2


def test_covering_a_bump_and_a_lamp_are_no_throw(watch, photos):
    picture = table_with(photos, "421")
    covered, bumped = np.full_like(picture, (60, 70, 140)), np.roll(picture, (25, 30), (0, 1))
    assert watch(BARE, THROWN, (covered, 1), THROWN, (bumped, 1), (bumped // 2, 1), (bumped, 1)) == [("421", None)]


def test_gathering_one_by_one_is_no_question(watch):
    assert watch(BARE, THROWN, (("42", 0), 4), (("4", 0), 4), BARE) == [("421", None)]


def test_dice_set_down_one_at_a_time_are_no_throw(watch):
    assert watch(BARE, (("4", 0), 0.7), (("42", 0), 0.7), (("421", 0), 3)) == []


def test_a_missing_die_is_asked_about_only_after_a_while(watch):
    assert watch(BARE, (("42", 0), 1.5)) == []
    assert watch(BARE, (("42", 0), 3.5)) == [("421", Doubt.MISSING)]


def test_a_one_die_throw_ignores_the_dice_that_lie_still(watch):
    assert watch((("42", 0), 1), (("426", 0), 1), dice=1) == [("6", None)]


def test_an_extra_die_is_asked_about(watch):
    assert [doubt for _, doubt in watch(BARE, (("42", 0), 2), dice=1)] == [Doubt.EXTRA]


def test_a_still_table_is_not_read_again(photos, reader, monkeypatch):
    watcher, footage = Watcher(reader), frames([(table_with(photos, "421"), 6)])
    for frame in footage[:30]:
        watcher.see(frame)
    monkeypatch.setattr(reader, "read", lambda *_: pytest.fail("the detector ran"))
    for frame in footage[30:]:
        watcher.see(frame)
    assert len(watcher.seen) == 3


def test_rendered_play_is_followed_without_a_silent_fault(reader):
    players, watcher, reports = strangers_table(1, rate=10), Watcher(reader), []
    for frame in random_play(players, 8):
        watcher.dice = players.dice_wanted
        reports += filter(None, [watcher.see(frame)])
    marks = mark(players.truth, reports)
    assert marks.count("right") >= 7 and not set(marks) & set(SILENT_FAULTS)


def test_rendered_table_life_gives_no_throw(reader):
    assert list(throws_in(table_life(strangers_table(501, rate=10), 25), reader)) == []


def test_the_marking_finds_each_kind_of_fault():
    def report(time, hand, doubt=None):
        return Throw(time, tuple(map(int, hand)), (), doubt, time, None)

    truth = [Truth(start, start + 1, "421") for start in range(0, 50, 10)]
    reports = [
        report(1, "421"),
        report(21, "421"),
        report(22, "421"),
        report(31, "431"),
        report(41, "421", Doubt.UNCLEAR),
    ]
    assert mark(truth, reports) == ["right", "missed", "doubled", "wrong", "asked"]
