"""A low camera, whose pose nobody gives."""

from itertools import islice

import numpy as np
import pytest

from scorekeeper.perception.viewpoint import Viewpoint
from scorekeeper.simulation.film.evening import strangers_table
from scorekeeper.simulation.film.habits import Habits
from scorekeeper.simulation.library import film
from scorekeeper.simulation.render import cloths, props
from scorekeeper.simulation.render.stage import Stage, View
from scorekeeper.vision import Die
from scorekeeper.vision.pose import Pose, degrees_between
from scorekeeper.watcher import Watcher

from ..watcher.films import marks_of_filmed_play

MIDDLE = (160, 80)
OVERHEAD = (0.0, 0.0)


def throws_at(tilt):
    """Pictures of three dice, each with the dice as they truly lie."""
    rng = np.random.default_rng(tilt)
    stage = Stage(rng, View(320, 160, 40, tilt), cloths.plain(rng), cloths.decals(rng, 2))
    style = props.die_style(np.random.default_rng(2))
    while True:
        values, places = rng.integers(1, 7, 3).tolist(), [stage.under((x, 90)) for x in (70, 160, 250)]
        things = np.concatenate(
            [props.die(rng, style, at, value, rng.uniform(0, 7)) for at, value in zip(places, values, strict=True)]
        )
        stage.bound(things)
        dice = [Die(value, 1, True, tuple(stage.outline(die))) for value, die in zip(values, things, strict=True)]
        yield stage.render(things), dice


def test_a_cocked_die_does_not_sway_the_pose():
    pose = Pose.of([(100, 100), (120, 100), (100, 120), (120, 120)], [(0, -0.5)] * 3 + [(0.6, 0.1)], 640)
    assert pose.is_agreed and degrees_between(pose.lean_at((110, 110)), (0, -0.5)) < 1


def test_a_photo_from_low_down_is_read_by_its_own_dice(reader):
    pairs = [(reader.read(picture), dice) for picture, dice in islice(throws_at(68), 10)]
    is_right = [[die.value for die in read] == [die.value for die in dice] for read, dice in pairs]
    assert sum(is_right) >= 9


@pytest.mark.parametrize("tilts", [(20, 68), (68, 35)])
def test_the_pose_is_learned_and_found_again_after_the_camera_moves(reader, tilts):
    viewpoint = Viewpoint(reader)
    for tilt in tilts:
        for picture, dice in islice(throws_at(tilt), 3):
            viewpoint.note(picture, dice)
        assert degrees_between(viewpoint.pose.lean_at(MIDDLE), OVERHEAD) == pytest.approx(tilt, abs=7)


def test_filmed_play_is_followed_from_a_laptops_angle(reader):
    table = strangers_table(120, 12, habits=Habits(), tilt=65)
    assert [one.word for one in marks_of_filmed_play(table, 6, reader)] == ["right"] * 6


def test_the_front_of_the_first_die_that_a_low_camera_sees_is_not_sure(reader, tmp_path):
    shot, watcher = film(tmp_path, 11001, 1, rate=12, mishaps=False, tilt=70), Watcher(reader, 1)
    told = [throw for frame, _ in shot.frames() if (throw := watcher.see(frame))]
    assert told and all(throw.hand == shot.truth[0].hand for throw in told if throw.sure)
