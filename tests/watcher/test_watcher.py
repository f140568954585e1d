"""Pixels in, throws out, with the shipped model."""

import json

import cv2
import numpy as np
import pytest

from scorekeeper.camera.footage import folder_frames
from scorekeeper.camera.video import video_frames
from scorekeeper.perception.log import Logged
from scorekeeper.perception.perceiver import Perceiver
from scorekeeper.picture import Frame
from scorekeeper.simulation.film.distractions import table_life
from scorekeeper.simulation.film.evening import strangers_table
from scorekeeper.simulation.marking import has_right_side
from scorekeeper.vision import Die
from scorekeeper.watcher import Doubt, Watcher
from scorekeeper.watcher.listing import played_back, throws_in
from scorekeeper.watcher.photo import throw_in_photo

from ..footage import frames, table_with
from .films import marks_of_filmed_play

SKIN, FAINT = (120, 150, 220), 0.23
CHANGES = {
    "half the size": lambda picture: cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
    "on its side": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
    "as it is": lambda picture: picture,
}


def reports(footage, reader, dice=3):
    """Every one, so that a question which a better look answers still shows."""
    watcher = Watcher(reader, dice)
    return [(throw.hand, throw.doubt) for throw in [*map(watcher.see, footage), watcher.finish()] if throw]


@pytest.mark.parametrize("clip", "throw-1 throw-2 quilt drift arm-at-start one-at-a-time coins".split())
def test_a_real_clip_gives_its_throws_once_with_no_question(photos, reader, clip):
    truth = json.loads((photos / "videos" / "truth.json").read_text())[f"{clip}.mp4"]
    footage = video_frames(photos / "videos" / f"{clip}.mp4")
    assert reports(footage, reader, truth["dice"]) == [(hand, None) for hand in truth["throws"]]


@pytest.mark.parametrize(
    ("clip", "hand", "change", "every"),
    [
        ("throw-1.mp4", "43211", "half the size", 1),
        ("throw-2.mp4", "33221", "on its side", 1),
        ("throw-2.mp4", "33221", "as it is", 3),
    ],
)
def test_a_real_clip_gives_its_throw_from_a_lesser_camera(photos, reader, clip, hand, change, every):
    numbered = enumerate(video_frames(photos / "videos" / clip))
    footage = (Frame(frame.time, CHANGES[change](frame.picture)) for number, frame in numbered if number % every == 0)
    assert reports(footage, reader, 5) == [(hand, None)]


def test_dice_tossed_in_a_tray_are_never_sure_and_wrong(photos, reader):
    sure = [hand for hand, doubt in reports(video_frames(photos / "videos" / "tray-toss.mp4"), reader, 2) if not doubt]
    assert len(sure) >= 3 and sure == [hand for hand in ("53", "51", "21", "42", "11") if hand in sure]


def test_letter_cubes_are_never_counted(photos, reader):
    assert all(doubt for _, doubt in reports(video_frames(photos / "videos" / "letter-cubes.mp4"), reader))


@pytest.mark.parametrize(
    ("clip", "hands"),
    [
        ("night-smear", "442 542 422"),
        ("zoom-jump", "442 542 422"),
        ("party-lamp", "552 552 665"),
        ("grey", "421 542 664"),
    ],
)
def test_every_throw_is_sure_in_a_hard_room(cases, reader, clip, hands):
    assert reports(video_frames(cases / "rooms" / f"{clip}.mp4"), reader) == [(hand, None) for hand in hands.split()]


def test_a_picture_that_is_upside_down_is_guessed_right_and_never_sure(cases, reader):
    footage = list(video_frames(cases / "rooms" / "upside-down.mp4"))
    assert reports(footage, reader) == [(hand, Doubt.UNCLEAR) for hand in ("421", "542", "664")]
    assert [(die.value, die.sure) for die in reader.read(footage[-1].picture)] == [(6, False), (4, False), (6, False)]


def test_a_picture_that_turns_over_in_mid_game_loses_no_throw(cases, reader):
    told = reports(video_frames(cases / "rooms" / "turns-over.mp4"), reader)
    assert told[0] == ("421", None) and all(doubt for _, doubt in told[1:])
    assert [hand for hand, doubt in told if doubt is Doubt.UNCLEAR] == ["542", "664"]


def test_dominoes_are_never_counted_as_a_hand(photos, reader):
    seen = list(filter(None, map(Perceiver(reader).observe, video_frames(photos / "videos" / "dominoes.mp4"))))
    assert any(len(observation.dice) == 2 for observation in seen)
    for dice in (2, 3):
        throws = list(played_back(Logged(observation, dice) for observation in seen))
        assert not any(throw.sure for throw in throws)


def test_five_real_dice_are_asked_about_when_three_are_wanted(photos, reader):
    assert [doubt for _, doubt in reports(video_frames(photos / "videos" / "throw-2.mp4"), reader)] == [Doubt.EXTRA]


def test_a_flickering_lamps_bands_are_no_throw(cases, reader):
    assert reports(video_frames(cases / "camera" / "flicker-bands.mp4"), reader) == [("542", None)]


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


def test_dice_set_down_one_at_a_time_are_no_throw(watch):
    assert watch(BARE, (("4", 0), 0.7), (("42", 0), 0.7), (("421", 0), 3)) == []


def test_a_missing_die_is_asked_about(watch):
    assert watch(BARE, (("42", 0), 3.5)) == [("542", Doubt.MISSING)]


def test_dice_that_are_gathered_before_their_question_are_shown_as_they_lay(photos, reader):
    bare, lying = table_with(photos, ""), table_with(photos, "42")
    (throw,) = throws_in(frames([(bare, 0.5), (lying, 1), (bare, 2)]), reader)
    assert throw.as_seen == "42?" and throw.picture is lying


def test_a_one_die_throw_ignores_the_dice_that_lie_still(watch):
    assert watch((("42", 0), 1), (("426", 0), 1), dice=1) == [("6", None)]


def test_a_throw_still_settling_when_the_footage_ends_is_counted(watch):
    assert watch(BARE, (("421", 0), 0.14)) == [("421", None)]


def test_frames_lost_for_two_seconds_hide_no_throw(photos, reader):
    before = frames([(table_with(photos, ""), 0.5), (table_with(photos, "421"), 1)])
    after = [Frame(frame.time + 3.5, frame.picture) for frame in frames([(table_with(photos, "653", 1), 2)])]
    assert reports(before + after, reader) == [("421", None), ("653", Doubt.UNSEEN)]


def test_a_still_table_is_not_read_again(photos, reader, monkeypatch):
    watcher, footage = Watcher(reader), frames([(table_with(photos, "421"), 6)])
    for frame in footage[:30]:
        watcher.see(frame)
    for network, method in ((reader.finder, "find"), (reader.reader, "read")):
        monkeypatch.setattr(network, method, lambda *_: pytest.fail("a network ran"))
    for frame in footage[30:]:
        watcher.see(frame)
    assert len(watcher.seen) == 3


def test_a_table_long_still_is_seldom_looked_at_but_wakes_at_once(photos, reader):
    perceiver, footage = Perceiver(reader), frames([(table_with(photos, ""), 8.1), (table_with(photos, "4"), 0.07)])
    observed = [perceiver.observe(frame) for frame in footage]
    assert 4 < sum(map(bool, observed[-31:-1])) < 9
    assert not observed[-2] and [seen.die.value for seen in observed[-1].dice] == [4] and not observed[-1].lost


@pytest.mark.parametrize("size", [(1, 1), (3, 700), (700, 3), (20, 20)])
def test_a_picture_of_any_shape_can_be_watched(reader, size):
    noise = np.random.default_rng(0).integers(0, 255, (20, *size, 3), np.uint8)
    assert reports([Frame(number / 10, picture) for number, picture in enumerate(noise)], reader) == []


def test_each_photo_in_a_folder_is_one_throw_and_a_missing_die_is_asked_about(photos, reader, tmp_path):
    for number, hand in enumerate(["421", "65", "421", "421", ""]):
        cv2.imwrite(str(tmp_path / f"{number}.png"), table_with(photos, hand))
    (desk_photo,) = (photos / "desk").rglob("dice_26.jpg")
    (tmp_path / "9.jpg").symlink_to(desk_photo)
    *laid, last = reports(folder_frames(tmp_path), reader)
    assert laid == [("421", None), ("653", Doubt.MISSING), ("421", None), ("421", None), ("653", Doubt.MISSING)]
    assert set(last[0]) >= {str(die.value) for die in reader.read(cv2.imread(str(desk_photo))) if die.sure} != set()


@pytest.mark.parametrize(("confidence", "doubt"), [(0.8, Doubt.EXTRA), (0.2, None)])
def test_a_likely_fourth_die_in_a_photo_is_asked_about(confidence, doubt):
    dice = [Die(value, 0.99, True, (value * 50, 0, value * 50 + 40, 40)) for value in (4, 2, 1)]
    assert throw_in_photo(0, [*dice, Die(6, confidence, False, (300, 0, 340, 40))], 3).doubt is doubt


def test_filmed_play_is_followed_without_a_silent_fault(reader):
    marks = marks_of_filmed_play(table := strangers_table(6, rate=15), 10, reader)
    assert [one.word for one in marks] == ["asked" if throw.trouble else "right" for throw in table.truth]
    assert sum(has_right_side(one.reports[0], one.truth, table.truth) for one in marks) >= 9


def test_dice_too_faint_to_be_noticed_are_found_once_the_table_calms_down(photos, reader):
    bare = table_with(photos, "")
    with_arm = cv2.rectangle(bare.copy(), (0, 440), (400, 480), SKIN, cv2.FILLED)
    faint = cv2.addWeighted(table_with(photos, "653", 1), FAINT, bare, 1 - FAINT, 0)
    shots = [(table_with(photos, "421"), 0.5), (bare, 0.5), (with_arm, 0.3), (faint, 1)]
    *_, last = filter(None, map(Perceiver(reader).observe, frames(shots)))
    assert sorted(seen.die.value for seen in last.dice) == [3, 5, 6]


def test_filmed_table_life_gives_no_throw(reader):
    watcher, most_dice = Watcher(reader), 0
    for frame in table_life(strangers_table(501, rate=10), 25):
        throw, most_dice = watcher.see(frame), max(most_dice, len(watcher.seen))
        assert not throw or throw.doubt is Doubt.MOVED
    assert most_dice >= watcher.dice and not watcher.finish()


def test_small_dice_in_a_wide_picture_are_found_though_an_arm_stays_in_view(photos, reader):
    def from_afar(picture):
        rows, columns = picture.shape[:2]
        wide = cv2.copyMakeBorder(picture, 0, rows, 0, 2 * columns, cv2.BORDER_CONSTANT, value=(90, 100, 110))
        return cv2.resize(
            wide, None, fx=1280 / max(wide.shape), fy=1280 / max(wide.shape), interpolation=cv2.INTER_AREA
        )

    footage = (Frame(one.time, from_afar(one.picture)) for one in video_frames(photos / "videos" / "throw-1.mp4"))
    assert [hand for hand, _ in reports(footage, reader, 5)] == ["43211"]
