"""Moments of filmed play that go wrong without the rule that each is named for. They are observations, not pixels.

A file's first line has the film's seed and what was really thrown. The rest is a log of what perception saw.
"""

import json
import lzma
from pathlib import Path

import pytest

from scorekeeper.perception.log import read_log
from scorekeeper.simulation.film.tabletop import Truth
from scorekeeper.simulation.marking import mark
from scorekeeper.watcher.listing import played_back

MOMENTS = sorted(Path(__file__).with_name("moments").glob("*.jsonl.xz"))
assert MOMENTS, "pytest would skip a test that has no cases"


@pytest.mark.parametrize("moment", MOMENTS, ids=lambda path: path.name.removesuffix(".jsonl.xz"))
def test_the_rule_that(moment):
    facts, *log = lzma.decompress(moment.read_bytes()).splitlines()
    truth = [Truth(**throw) for throw in json.loads(facts)["truth"]]
    marks = mark(truth, list(played_back(read_log(log))))
    assert [one.word for one in marks] == ["asked" if throw.trouble else "right" for throw in truth]
