import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.errors import NotFoundError, StoreError
from scorekeeper.game.events import Said
from scorekeeper.records import read_record
from scorekeeper.server.keys import Keys
from scorekeeper.store import Database, games, schema
from scorekeeper.table import Table

from ..club.books import booked
from ..people import People
from ..running import EXAMPLE


@pytest.fixture
def sample(tmp_path):
    """A database as format 1 wrote it. Every later release must open it, so it is never regenerated."""
    with closing(sqlite3.connect(tmp_path / "scorekeeper.db")) as connection:
        connection.executescript((Path(__file__).parent / "format-1.sql").read_text(encoding="utf-8"))
    return tmp_path


def opened_sample(folder, number):
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as connection:
        connection.executescript((Path(__file__).parent / f"format-{number}.sql").read_text(encoding="utf-8"))
    return Database(folder)


def check_sample(folder):
    with closing(Database(folder)) as database:
        table = Table(database)
        assert table.game(1).state.winners == ["Anne"]
        assert booked(database) == [("money", "Søren", 525), ("money", "Anne", -525)]
        assert table.current.state.tokens == {"Anne": 3, "Bo": 5, "Søren": 3}
        assert table.games.picture(table.current.sheet.moves[3].picture).startswith(b"\xff\xd8")
        assert table.current.sheet.moves[3].replaced == "654"
        assert People(table).redo()["left"] == ["Bo"]
        assert (Keys(database).code, database.setting("camera", dict)["stand_after"]) == ("SAMP2E", 5)


def test_the_stored_sample_opens_whole(sample):
    check_sample(sample)


def test_a_migrated_game_can_be_mended_by_its_lines_ids(sample):
    with closing(Database(sample)) as database:
        table = Table(database)
        last = table.current.sheet.moves[-1]
        People(table).do(Said("not_a_throw", last.id))
        assert [line.id for line in Table(database).current.sheet.lines if line.struck] == [last.id]


def test_the_stored_sample_of_format_2_opens_whole(tmp_path):
    with closing(opened_sample(tmp_path, 2)) as database:
        table = Table(database)
        view = table.view(table.current)
        assert (view["question"]["dice"], view["question"]["waiting"], view["notice"]["kind"]) == ("611", 1, "stood")
        assert [(line.move, line.struck) for line in table.current.sheet.lines if line.void] == [("333", True)]
        assert People(table).answer(move="611")["tokens"] == {"A": 6, "B": 0, "C": 2}
        assert People(table).told(9) == "C:654 C:stand A:532 B:611 A:643"


def test_the_stored_sample_of_format_3_opens_whole(tmp_path):
    with closing(opened_sample(tmp_path, 3)) as database:
        table = Table(database)
        assert (booked(database, 1)[0], booked(database)[0]) == (
            ("money", "B", 30),
            ("money", "B", 45),
        )
        assert (table.game(2).is_history, table.current.ruling.stake.each_round, table.current.state.to_play) == (
            True,
            True,
            "D",
        )


def test_the_stored_sample_of_format_4_opens_whole(tmp_path):
    with closing(opened_sample(tmp_path, 4)) as database:
        people = People(Table(database))
        people.correct(0, "521")
        people.answer(move="643")
        assert sorted(value for _, value in people.reporter.teacher.lessons.load()) == [5, 6]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_settled_evening_of_format_1_stays_paid_and_tied_to_its_game(sample, is_damaged):
    with closing(sqlite3.connect(sample / "scorekeeper.db")) as connection, connection:
        connection.execute("REPLACE INTO settings VALUES ('evening', '2')")
        connection.execute("UPDATE games SET summary = '{cut' WHERE id = 1 AND ?", (is_damaged,))
    with closing(Database(sample)) as database:
        assert (booked(database), booked(database, 1)[0]) == ([], ("money", "Søren", 525))
        People(Table(database)).undo(1)
        assert booked(database) == [("money", "Anne", 525), ("money", "Søren", -525)]


def test_a_stored_game_with_names_that_are_now_refused_still_opens(table):
    table.start(read_record(EXAMPLE | {"players": ["\u200b", "\u200b\u200b"]}))
    assert Table(table.database).current.state.tokens == {"\u200b": 0, "\u200b\u200b": 10}


def test_a_migration_keeps_everything_and_a_copy_of_the_old_file(sample, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "ALTER TABLE games ADD COLUMN note TEXT"])
    check_sample(sample)
    assert (sample / "scorekeeper.format-1.db").stat().st_size > 0


def test_a_failed_migration_changes_nothing(sample, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM events; SELECT * FROM nowhere"])
        Database(sample)
    check_sample(sample)


@pytest.mark.parametrize("harm", ["noise", "cut", "pages", "newer", "foreign"])
def test_an_unusable_file_is_named_and_left_as_it_is(sample, harm):
    path = sample / "scorekeeper.db"
    data = path.read_bytes()
    if harm in ("newer", "foreign"):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version=99" if harm == "newer" else "PRAGMA application_id=1")
    else:
        path.write_bytes(
            {"noise": b"x" * 9000, "cut": data[:6000], "pages": data[:4096] + b"x" * (len(data) - 4096)}[harm]
        )
    before = path.read_bytes()
    with (
        pytest.raises(StoreError, match="newer" if harm == "newer" else "damaged"),
        closing(Database(sample)) as database,
    ):
        Table(database)
    assert path.read_bytes() == before


def test_a_second_server_on_the_folder_is_refused(table):
    with pytest.raises(StoreError, match="already using"):
        Database(table.database.path.parent)


def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    tmp_path.chmod(0o555)
    monkeypatch.chdir(tmp_path)
    user = os.geteuid()
    os.seteuid(user or 65534)  # root may write anywhere
    try:
        with pytest.raises(StoreError, match="cannot write"):
            Database(Path("data"))
    finally:
        os.seteuid(user)


def test_a_full_disk_refuses_the_change_and_loses_nothing(table):
    before = table.view(table.start(read_record(EXAMPLE)))
    with table.database.reading() as connection:
        connection.execute("PRAGMA max_page_count=1")
    with pytest.raises(StoreError, match="is full"):
        table.start(read_record(EXAMPLE | {"moves": ["6"] * 3000}))
    assert table.view(table.current) == before == Table(table.database).view(table.current)


def test_pictures_are_bounded_and_go_with_their_game(table, monkeypatch):
    monkeypatch.setattr(games, "MOST_PICTURES", 2)
    game = table.start(read_record(EXAMPLE)).id
    first, _, last = (table.games.add_picture(game, b"jpeg") for _ in range(3))
    with pytest.raises(NotFoundError):
        table.games.picture(first)
    assert table.games.picture(last) == b"jpeg"
    table.delete(game)
    with pytest.raises(NotFoundError):
        table.games.picture(last)


def test_only_its_owner_may_read_the_file_with_the_key(table):
    assert stat.S_IMODE(table.database.path.stat().st_mode) == 0o600
