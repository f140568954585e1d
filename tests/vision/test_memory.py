from itertools import islice

import pytest

from benchmarks.learning import troubles
from scorekeeper.simulation.render import props
from scorekeeper.simulation.render.dice_sets import throws_of_one_set
from scorekeeper.vision import DiceReader


@pytest.fixture(scope="module")
def hard(reader):
    """Ten lessons, and later throws of the same dice."""
    throws = throws_of_one_set(9, props.awkward_style)
    lessons = troubles(reader, islice(throws, 25))[1][:10]
    assert len(lessons) == 10
    return lessons, list(islice(throws, 25))


def test_ten_lessons_halve_the_trouble_even_with_one_wrong_and_can_be_forgotten(hard):
    (lessons, later), reader = hard, DiceReader()
    others = list(islice(throws_of_one_set(2, props.die_style), 5))
    before, others_before = troubles(reader, later)[0], [reader.read(picture) for picture, _ in others]
    assert before["trouble"] and all(others_before)
    reader.learn([(lessons[0][0], lessons[0][1] % 6 + 1), *lessons[1:]])
    assert troubles(reader, later)[0]["trouble"] <= before["trouble"] / 2
    assert [reader.read(picture) for picture, _ in others] == others_before
    reader.learn([])
    assert troubles(reader, later)[0] == before


@pytest.mark.parametrize("shift", range(1, 6))
def test_lessons_that_are_all_wrong_break_nothing_and_make_no_wrong_value_sure(hard, shift):
    (lessons, later), reader = hard, DiceReader()
    before = troubles(reader, later[:8])[0]
    reader.learn([(crop, (value + shift - 1) % 6 + 1) for crop, value in lessons])
    assert troubles(reader, later[:8])[0]["sure_and_wrong"] <= before["sure_and_wrong"]
