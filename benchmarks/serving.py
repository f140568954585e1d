"""The server with 30 devices beside one, and with 10,000 stored games beside 100."""

import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from scorekeeper.records import Record
from scorekeeper.rules import Game
from scorekeeper.rules.stakes import Stake
from scorekeeper.store import Database
from scorekeeper.store.periods import start_season
from scorekeeper.table import Table
from tests.rules.games import any_move
from tests.running import FRENCH, Server, Stream

MOVES, REGULARS = 100, 40
PAGES = {
    "the standings": ("standings?period=tonight", "standings?period=season", "standings?period=all"),
    "the debts": ("ledger", "payments"),
    "the games and the players": ("games", "fairness", "players", "player?name=Player+1"),
}


def milliseconds(act: Callable[[], object], times: int, pause: float = 0.03) -> float:
    """The median. The pause lets one change reach the devices before the next, as at a table."""
    spent = []
    for _ in range(times):
        began = time.perf_counter()
        act()
        spent.append(time.perf_counter() - began)
        time.sleep(pause)
    return median(spent) * 1000


def move_time(server: Server) -> float:
    return milliseconds(lambda: server.play("6"), MOVES)


def page_time(server: Server, paths: tuple[str, ...]) -> float:
    return milliseconds(lambda: [server.get(path) for path in paths], 30)


def with_devices(folder: Path, devices: int, vanished: int) -> float:
    with Server(folder) as server:
        server.start(FRENCH)
        heard = [[] for _ in range(devices)]

        def listen(stream: Stream, versions: list[int]) -> None:
            versions.extend(stream.next_state()["version"] for _ in range(MOVES + 1))

        listeners = [threading.Thread(target=listen, args=(Stream(server), versions)) for versions in heard]
        for listener in listeners:
            listener.start()
        for _ in range(vanished):
            Stream(server).close()
        time.sleep(1)
        spent = move_time(server)
        for listener in listeners:
            listener.join()
        assert heard == [list(range(1, MOVES + 2))] * devices, "a device missed a change"
        return spent


def store_games(folder: Path, count: int) -> None:
    random = Random(0)
    with closing(Database(folder)) as database, database.writing():
        table, games = Table(database), []
        start_season(database)
        for _ in range(100):
            game = Game("french", [f"Player {number}" for number in random.sample(range(REGULARS), 4)])
            while game.state.phase != "over":
                game.push(any_move(game.state, random))
            games.append(table.add(Record(game, Stake("money", 10))))
        for number in range(100, count):
            table.games.create(games[number % 100])


def with_games(folder: Path, count: int) -> dict[str, float]:
    store_games(folder, count)
    with Server(folder) as server:
        server.start(FRENCH)
        pages = {name: page_time(server, paths) for name, paths in PAGES.items()}
        move = move_time(server)
    return {"start-up": milliseconds(lambda: Server(folder).__exit__(), 5), "a move": move, **pages}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        one, thirty = with_devices(Path(scratch, "one"), 1, 0), with_devices(Path(scratch, "thirty"), 30, 500)
        print(f"a move: {one:.1f} ms with 1 device, {thirty:.1f} ms with 30 and 500 vanished: {thirty / one:.2f} times")
        few, many = with_games(Path(scratch, "few"), 100), with_games(Path(scratch, "many"), 10_000)
        for what in few:
            print(
                f"{what}: {few[what]:.1f} ms with 100 games, {many[what]:.1f} ms with 10,000:",
                f"{many[what] / few[what]:.2f} times",
            )


if __name__ == "__main__":
    main()
