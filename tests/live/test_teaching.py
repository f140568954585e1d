"""A lesson is a crop with its true value. Here each die is painted a shade of its own, to tell whose crop was kept."""

import io
import threading
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from scorekeeper.assets import DEMO_FOOTAGE
from scorekeeper.evaluation.labels import read_labels, sources_in
from scorekeeper.live import CameraLoop
from scorekeeper.photos import open_photo
from scorekeeper.records import read_record
from scorekeeper.store import lessons as stored
from scorekeeper.vision import DiceReader, Die
from scorekeeper.watcher import Doubt
from scorekeeper.watcher.throw import History, Part, Reason, throw_of

from ..people import start
from ..running import FRENCH, eventually

SHADE = 50
PICTURE = np.repeat(np.arange(5, dtype=np.uint8) * SHADE, 60)[None, :, None].repeat(90, 0).repeat(3, 2)


@pytest.fixture
def people(table):
    return start(table)


def throw(people, faces, doubt=None, **confidences):
    """The dice are a, b, c and d from the left. The first three are counted."""
    parts = []
    for place, face in enumerate(faces):
        confidence = confidences.get("abcd"[place], 0.999)
        die = Die(int(face), confidence, confidence > 0.9, (place * 60 + 10, 20, place * 60 + 50, 60))
        parts.append(Part(int(face), History.THROWN if place < 3 or doubt else History.NEVER_MOVED, die))
    people.reporter.see(replace(throw_of(0, parts, 3, doubt, Reason.ROLLED), picture=PICTURE))


def taught(people):
    return " ".join(
        sorted(f"{'abcd'[crop[32, 32, 0] // SHADE]}{value}" for crop, value in people.reporter.teacher.lessons.load())
    )


def correct(people, *hands, game=None):
    for hand in hands:
        people.correct(0, hand, game=game)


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
def test_a_correction_teaches_the_die_that_was_meant_or_nothing(people, read, confidences, hands, lessons):
    throw(people, read, **confidences)
    correct(people, *hands)
    assert taught(people) == lessons


@pytest.mark.parametrize(("typed", "lessons"), [("421", "b2"), ("134", "b3")])
def test_an_answer_on_the_keypad_teaches_even_after_a_restart(people, typed, lessons):
    throw(people, "421", Doubt.UNCLEAR, b=0.6)
    again = people.restarted()
    again.tap(typed)
    assert taught(again) == lessons


@pytest.mark.parametrize("doubt", [Doubt.EXTRA, Doubt.COCKED, Doubt.MISSING])
def test_choosing_among_dice_or_throwing_again_teaches_nothing(people, doubt):
    throw(people, "6534", doubt, a=0.8)
    people.tap("553")
    assert (people.moves, taught(people)) == ("553", "")


def test_corrections_teach_and_undo_takes_back_after_a_restart_and_in_a_past_game(people):
    throw(people, "421")
    first, people = people.game.id, people.restarted()
    people = start(people.table)
    correct(people, "521", "531", game=first)
    people = people.restarted()
    for step, lessons in ((people.undo, "a5"), (people.undo, ""), (people.redo, "a5")):
        step(first)
        assert taught(people) == lessons


def test_what_is_forgotten_stays_forgotten(people):
    throw(people, "421")
    correct(people, "521")
    people.reporter.teacher.forget()
    people.undo()
    people.redo()
    correct(people, "531")
    assert taught(people.restarted()) == ""


def test_the_camera_is_watched_while_the_reader_learns(table, monkeypatch):
    learning, may_finish = threading.Event(), threading.Event()
    monkeypatch.setattr(DiceReader, "learn", lambda *_: (learning.set(), may_finish.wait(60)))
    table.start(read_record(FRENCH))
    camera_loop = CameraLoop(table, str(DEMO_FOOTAGE))
    camera_loop.start()
    try:
        assert learning.wait(30)
        eventually(lambda: table.current.sheet.lines)
    finally:
        may_finish.set()
        camera_loop.stop()


def test_lessons_are_bounded_survive_a_bad_file_and_export_as_a_data_set(tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "MOST_LESSONS", 4)
    lessons = stored.Lessons(tmp_path / "dice")
    for value in range(1, 7):
        lessons.replace(value, [(PICTURE[:64, :64], value)])
    (tmp_path / "dice" / "000000099-0-1.png").touch()
    zipfile.ZipFile(io.BytesIO(lessons.as_data_set())).extractall(tmp_path / "set")
    values = [read_labels(photo, open_photo(photo))[0, 4] for photo in sources_in(tmp_path / "set")["our-dice"]]
    assert values == [3, 4, 5, 6]
