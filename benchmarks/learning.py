"""What ten corrections do for rendered dice that the shipped model finds hard, and to other dice."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

import click
import cv2
import numpy as np

from scorekeeper.evaluation.labels import match
from scorekeeper.picture import Picture
from scorekeeper.simulation.render import props
from scorekeeper.simulation.render.dice_sets import throws_of_one_set
from scorekeeper.vision import DiceReader
from scorekeeper.vision.crops import crop

Throws = Iterable[tuple[Picture, np.ndarray]]


def troubles(reader: DiceReader, throws: Throws) -> tuple[Counter[str], list[tuple[Picture, int]]]:
    """Counts, and the lessons that correcting or confirming each troublesome die would give."""
    counts, lessons = Counter(), []
    for picture, labels in throws:
        dice = reader.read(picture)
        matched = match(labels, dice)
        counts.update(dice=len(labels), trouble=len(labels) - len(matched))
        for label, index in matched.items():
            die, value = dice[index], int(labels[label, 4])
            if not die.sure or die.value != value:
                counts.update(trouble=1, sure_and_wrong=int(die.sure))
                lessons.append((crop(picture, np.array(die.box)), value))
    return counts, lessons


@click.command()
@click.option("--sets", default=12, help="How many hard sets to find: three of the first twelve dice give trouble.")
@click.option("--seed", default=1000, help="Seeds below 1000 are for tuning.")
def main(sets: int, seed: int) -> None:
    cv2.setNumThreads(1)
    reader, totals, halved = DiceReader(), {}, []
    others = [throw for other in range(30) for throw in islice(throws_of_one_set(seed + other, props.die_style), 1)]
    while len(halved) < sets:
        seed += 1
        throws = throws_of_one_set(seed, (props.awkward_style, props.dark_style)[seed % 2])
        reader.learn([])
        lessons = troubles(reader, islice(throws, 4))[1]
        if len(lessons) < 3 or len(lessons := lessons + troubles(reader, islice(throws, 20))[1]) < 10:
            continue
        later, lessons, found = list(islice(throws, 25)), lessons[:10], {}
        one_wrong = [(lessons[0][0], lessons[0][1] % 6 + 1), *lessons[1:]]
        for name, taught in (("before", []), ("after", lessons), ("after, one lesson wrong", one_wrong)):
            reader.learn(taught)
            found[name] = troubles(reader, later)[0]
            totals.setdefault(f"hard dice {name}", Counter()).update(found[name])
            totals.setdefault(f"other dice {name}", Counter()).update(troubles(reader, others)[0])
        halved.append(found["after"]["trouble"] <= found["before"]["trouble"] / 2)
        print(f"seed {seed}:", [counts["trouble"] for counts in found.values()], flush=True)
    for name, counts in sorted(totals.items()):
        print(f"{name}: {dict(counts)}")
    print(f"at least halved for {sum(halved)} of {sets} sets")


if __name__ == "__main__":
    main()
