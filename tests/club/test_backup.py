"""The backup, and `scorekeeper restore`."""

import io
import threading
import urllib.request
import zipfile

import pytest

from scorekeeper.store import backup

from ..running import FRENCH, Server, run
from .books import WON, result

LESSON = "dice/000000001-0-6.png"


def test_a_backup_taken_during_play_restores_whole(serve, tmp_path):
    server, has_it = serve(), threading.Event()
    server.start(WON)
    server.ask("POST", "/api/payments", {"from": "B", "to": "A", "cents": 5})
    server.start(FRENCH)
    (server.data / "dice").mkdir()
    (server.data / LESSON).write_bytes(b"a lesson")

    def play():
        while not has_it.is_set():
            server.play("6")

    (playing := threading.Thread(target=play)).start()
    server.play("6")
    urllib.request.urlretrieve(f"{server.url}api/backup.zip", tmp_path / "backup.zip")
    has_it.set()
    playing.join()
    assert "already using" in run("restore", tmp_path / "backup.zip", "--data", server.data, "--replace").stderr
    assert run("restore", tmp_path / "backup.zip", "--data", tmp_path / "new").returncode == 0
    with Server(tmp_path / "new", command="serve") as restored:
        for path in ("ledger", "payments", "players", "standings", "games/1/log"):
            assert restored.get(path) == server.get(path)
        assert restored.get("access")["code"] == server.get("access")["code"]
        assert restored.moves and restored.moves == server.moves[: len(restored.moves)]
    assert (tmp_path / "new" / LESSON).read_bytes() == b"a lesson"


@pytest.fixture
def database(client):
    result(client, A=0, B=2)
    return zipfile.ZipFile(io.BytesIO(client.get("/api/backup.zip").data)).read("scorekeeper.db")


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def restore(folder, data, *flags):
    (folder / "backup.zip").write_bytes(data)
    return run("restore", folder / "backup.zip", "--data", folder / "new", *flags)


def test_games_are_replaced_only_when_asked_and_are_then_kept_aside(database, tmp_path):
    again_by_a_mac = zipped({"backup/scorekeeper.db": database, "__MACOSX/backup/._scorekeeper.db": b""})
    assert restore(tmp_path, again_by_a_mac).returncode == 0
    refused = restore(tmp_path, again_by_a_mac)
    assert (refused.returncode, "--replace" in refused.stderr, [*tmp_path.glob("new/before*")]) == (1, True, [])
    assert restore(tmp_path, again_by_a_mac, "--replace").returncode == 0
    assert [path.read_bytes() for path in tmp_path.glob("new/before-restore-*/scorekeeper.db")] == [database]


BAD = {
    "not a zip": lambda database: database,
    "is damaged": lambda database: zipped({"scorekeeper.db": database})[:-400],
    "not a backup": lambda database: zipped({"video.mkv": database}),
    "not a backup of": lambda database: zipped({"scorekeeper.db": database, "../outside": b""}),
    "backup of Scorekeeper": lambda database: zipped({"scorekeeper.db": database[:68] + bytes(4) + database[72:]}),
    "newer": lambda database: zipped({"scorekeeper.db": database[:63] + b"c" + database[64:]}),
    "backup is damaged": lambda database: zipped({"scorekeeper.db": database + bytes(10**7)}),
    "damaged": lambda database: zipped({"scorekeeper.db": database[:9000] + b"x" * 20000 + database[29000:]}),
    "limit": lambda database: zipped(
        {"scorekeeper.db": database} | dict.fromkeys(map(str, range(backup.MOST_FILES)), "")
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_damaged_foreign_or_oversized_zip_is_refused_and_leaves_nothing(database, tmp_path, cause):
    (folder := tmp_path / "elsewhere").mkdir()
    done = restore(folder, BAD[cause](database))
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert {path.name for path in folder.rglob("*")} <= {"backup.zip", "new", "scorekeeper.lock"}
