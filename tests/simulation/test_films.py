import numpy as np

from scorekeeper.simulation import library
from scorekeeper.simulation.film.tabletop import Truth
from scorekeeper.simulation.lens import grain
from scorekeeper.simulation.marking import has_right_side, mark
from scorekeeper.watcher import Doubt, Throw


def report(time, hand, doubt=None, number=None, side=None):
    return Throw(time, tuple(map(int, hand)), (), doubt, number or time, None, side=side)


def test_the_marking_finds_each_kind_of_fault():
    troubles = [None] * 7 + ["out of view"]
    truth = [Truth(10 * number, 10 * number + 1, "421", trouble) for number, trouble in enumerate(troubles, 1)]
    reports = [
        report(5, "111"),
        report(11, "421"),
        report(31, "421"),
        report(32, "421"),
        report(41, "431"),
        report(51, "421", Doubt.UNCLEAR),
        report(52, "421", number=51),
        report(61, "421", Doubt.MOVED),
        report(71, "431"),
        report(72, "421", number=71),
        report(81, "421"),
    ]
    words = [one.word for one in mark(truth, reports)]
    assert words == ["doubled", "right", "missed", "doubled", "wrong", "asked", "missed", "right", "not asked"]


def test_a_side_is_right_when_the_throwers_seat_is_the_nearest():
    truth = [Truth(0, 1, "421", seat=seat, side=side) for seat, side in enumerate((350, 100, 200))]
    sides = [has_right_side(report(1, "421", side=side), truth[0], truth) for side in (40, 50, None)]
    assert sides == [True, False, False]


def test_films_are_kept_by_what_the_generator_does(tmp_path):
    codes = {"one.py": "speed = 1", "same.py": "# faster\nspeed = (1)\n", "other.py": "speed = 2"}
    for name, code in codes.items():
        (tmp_path / name).write_text(code)
    one, same, other = (library.fingerprint((tmp_path / name,)) for name in codes)
    assert one == same != other


def test_it_films_at_1080p_and_only_once(tmp_path):
    shot = library.film(tmp_path, 3, throws=1, height=1080, rate=4)
    made = shot.path.stat().st_mtime_ns
    assert library.film(tmp_path, 3, throws=1, height=1080, rate=4).path.stat().st_mtime_ns == made
    assert next(shot.frames())[0].picture.shape == (1080, 1920, 3) and len(shot.truth) == 1


def test_grain_covers_a_picture_of_any_size():
    assert grain(np.random.default_rng(0), np.full((2160, 3840, 3), 128, np.uint8), 3)[-50:, -50:].std() > 1
