"""A lesson is a crop with its true value. Here each die is painted a shade of its own, to tell whose crop was kept."""

import io
import threading
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from scorekeeper.assets import DEMO_FOOTAGE
from scorekeeper.evaluation.labels import read_labels, sources_in
from scorekeeper.photos import open_photo
from scorekeeper.records import read_record
from scorekeeper.store import lessons as stored
from scorekeeper.table import Lookout, Table
from scorekeeper.vision import DiceReader, Die
from scorekeeper.watcher import Doubt
from scorekeeper.watcher.throw import History, Part, Reason, throw_of

from ..people import start
from ..running import FRENCH, eventually

SHADE = 50
PICTURE = np.repeat(np.arange(5, dtype=np.uint8) * SHADE, 60)[None, :, None].repeat(90, 0).repeat(3, 2)


@pytest.fixture(autouse=True)
def game(table):
    start(table)


def throw(table, faces, doubt=None, **confidences):
    """The dice are a, b, c and d from the left. The first three are counted."""
    parts = []
    for place, face in enumerate(faces):
        confidence = confidences.get("abcd"[place], 0.999)
        die = Die(int(face), confidence, confidence > 0.9, (place * 60 + 10, 20, place * 60 + 50, 60))
        parts.append(Part(int(face), History.THROWN if place < 3 or doubt else History.NEVER_MOVED, die))
    table.see(replace(throw_of(0, parts, 3, doubt, Reason.ROLLED), picture=PICTURE))


def taught(table):
    return " ".join(
        sorted(f"{'abcd'[crop[32, 32, 0] // SHADE]}{value}" for crop, value in table.teacher.lessons.load())
    )


def correct(table, *hands, game=None):
    for hand in hands:
        table.correct(game, 0, hand, None, None)


@pytest.mark.parametrize(
    ("read", "confidences", "hands", "lessons"),
    [
        ("421", {}, ["521"], "a5"),
        ("421", {}, ["521", "531"], "a5 b3"),
        ("421", {}, ["521", "621"], "a6"),
        ("421", {}, ["541", "521"], ""),
        ("531", {}, ["511", "311"], ""),
        ("421", {}, ["521", "421"], ""),
        ("421", {}, ["653"], ""),
        ("444", {"b": 0.95}, ["544"], "b5"),
        ("444", {}, ["544"], ""),
        ("6535", {}, ["553"], ""),
        ("6532", {}, ["553"], "a5"),
    ],
)
def test_a_correction_teaches_the_die_that_was_meant_or_nothing(table, read, confidences, hands, lessons):
    throw(table, read, **confidences)
    correct(table, *hands)
    assert taught(table) == lessons


@pytest.mark.parametrize(("typed", "lessons"), [("421", "b2"), ("134", "b3")])
def test_an_answer_on_the_keypad_teaches_even_after_a_restart(table, typed, lessons):
    throw(table, "421", Doubt.UNCLEAR, b=0.6)
    again = Table(table.database)
    again.play(None, typed)
    assert taught(again) == lessons


@pytest.mark.parametrize("doubt", [Doubt.EXTRA, Doubt.COCKED, Doubt.MISSING])
def test_choosing_among_dice_or_throwing_again_teaches_nothing(table, doubt):
    throw(table, "6534", doubt, a=0.8)
    table.play(None, "553")
    assert (table.current.moves, taught(table)) == (["553"], "")


def test_corrections_teach_and_undo_takes_back_after_a_restart_and_in_a_past_game(table):
    throw(table, "421")
    first, table = table.current.stored.id, Table(table.database)
    start(table)
    correct(table, "521", "531", game=first)
    table = Table(table.database)
    for step, lessons in ((-1, "a5"), (-1, ""), (+1, "a5")):
        table.step(first, step)
        assert taught(table) == lessons


def test_what_is_forgotten_stays_forgotten(table):
    throw(table, "421")
    correct(table, "521")
    table.teacher.forget()
    for step in (-1, +1):
        table.step(None, step)
    correct(table, "531")
    assert taught(Table(table.database)) == ""


def test_the_camera_is_watched_while_the_reader_learns(table, monkeypatch):
    learning, may_finish = threading.Event(), threading.Event()
    monkeypatch.setattr(DiceReader, "learn", lambda *_: (learning.set(), may_finish.wait(60)))
    table.start(read_record(FRENCH))
    lookout = Lookout(table, str(DEMO_FOOTAGE))
    lookout.start()
    try:
        assert learning.wait(30)
        eventually(lambda: table.current.moves)
    finally:
        may_finish.set()
        lookout.stop()


def test_lessons_are_bounded_survive_a_bad_file_and_export_as_a_data_set(tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "MOST_LESSONS", 4)
    lessons = stored.Lessons(tmp_path / "dice")
    for value in range(1, 7):
        lessons.replace(value, [(PICTURE[:64, :64], value)])
    (tmp_path / "dice" / "000000099-0-1.png").touch()
    zipfile.ZipFile(io.BytesIO(lessons.as_data_set())).extractall(tmp_path / "set")
    values = [read_labels(photo, open_photo(photo))[0, 4] for photo in sources_in(tmp_path / "set")["our-dice"]]
    assert values == [3, 4, 5, 6]
