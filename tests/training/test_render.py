import numpy as np
import pytest

from scorekeeper.simulation.film.physics import tumble
from scorekeeper.simulation.render import props
from scorekeeper.simulation.scenes import SHOWING, VALUE, load_shard, save_shard
from scorekeeper.simulation.variety.tables import varied_tables
from scorekeeper.training.finder_batches import finder_batch
from scorekeeper.training.material import Material
from scorekeeper.training.reader_batches import reader_batch


@pytest.fixture(scope="module")
def scenes():
    return varied_tables([7], 8)


def test_the_same_seed_renders_the_same_table(scenes):
    assert np.array_equal(varied_tables([7], 1)[0].picture, scenes[0].picture)


def test_a_shard_keeps_its_marks_and_the_pictures_show_them(scenes, reader, tmp_path):
    save_shard(tmp_path / "shard.npz", scenes)
    agreed = []
    for scene in load_shard(tmp_path / "shard.npz"):
        dice = scene.dice[scene.dice[:, SHOWING] == 1]
        agreed += list(reader.reader.look(scene.picture, dice).logits.argmax(1) == dice[:, VALUE]) if len(dice) else []
    assert len(agreed) > 20 and np.mean(agreed) > 0.8


def test_batches_hold_every_value_and_boxes_inside_the_picture(scenes):
    rng, material = np.random.default_rng(0), Material(scenes)
    assert set(reader_batch(rng, material, 128)["values"]) == set(range(7))
    batch = finder_batch(rng, material, 8)
    assert len(batch["boxes"]) > 8 and 0 <= batch["boxes"].min() < batch["boxes"].max() <= batch["pictures"].shape[1]


def test_dice_tumble_to_rest_on_the_values_asked_for():
    rng, starts = np.random.default_rng(0), np.array([[0, -2, 3], [0, 0, 3], [0, 2, 3]])
    roll = next(filter(None, (tumble(rng, starts, np.array([20, 0, 0])) for _ in range(20)))).showing([4, 2, 1])
    assert [props.top_value(axes) for axes in roll.axes[-1]] == [4, 2, 1]
    assert 0.2 < roll.seconds < 2
