import io
import zipfile
from itertools import islice

import pytest

from benchmarks.learning import troubles
from scorekeeper.evaluation.labels import read_labels, sources_in
from scorekeeper.photos import open_photo
from scorekeeper.simulation.render import props
from scorekeeper.simulation.render.dice_sets import throws_of_one_set
from scorekeeper.store import lessons as stored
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
    reader.learn([(lessons[0][0], lessons[0][1] % 6 + 1), *lessons[1:]])
    assert troubles(reader, later)[0]["trouble"] <= before["trouble"] / 2
    assert [reader.read(picture) for picture, _ in others] == others_before
    reader.learn([])
    assert troubles(reader, later)[0] == before


def test_lessons_are_bounded_survive_a_bad_file_and_export_as_a_data_set(hard, tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "MOST_LESSONS", 4)
    lessons = stored.Lessons(tmp_path / "dice")
    for number, lesson in enumerate(hard[0]):
        lessons.replace(number, [lesson])
    (tmp_path / "dice" / "000000099-0-1.png").touch()
    zipfile.ZipFile(io.BytesIO(lessons.as_data_set())).extractall(tmp_path / "set")
    values = [read_labels(photo, open_photo(photo))[0, 4] for photo in sources_in(tmp_path / "set")["our-dice"]]
    assert values == [value for _, value in hard[0][-4:]]
