"""Killing the server in the middle of play. `python -m tests.killing 200` runs the long form."""

import http.client
import sys
import tempfile
import threading
from random import Random

from .running import FRENCH, Server


def kill_during_play(data, kills):
    """The moves acknowledged, and how many of those a restart did not have."""
    random, games, lost = Random(421), {}, 0
    for kill in range(kills + 1):
        with Server(data, command="serve") as server:
            for game in games if kill == kills else list(games)[-2:]:
                stored = server.get(f"games/{game}/record")["moves"]
                lost += sum(stored[index : index + 1] != [move] for index, move in enumerate(games[game]))
                games[game] = stored  # it may also hold the move that was on its way
            state = server.state if games else server.start(FRENCH)
            assert state["id"] >= max(games, default=0), "the game did not resume"
            games.setdefault(state["id"], [])
            if kill < kills:
                threading.Timer(random.uniform(0.02, 0.3), server.process.kill).start()
                _play_until_killed(server, state, games, random)
    return sum(map(len, games.values())), lost


def _play_until_killed(server, state, games, random):
    try:
        while True:
            if state["phase"] == "over":
                state = server.start(FRENCH)
                games[state["id"]] = []
            move = "".join(sorted(random.choices("123456", k=state["dice_to_throw"]), reverse=True))
            state = server.play(move)
            games[state["id"]].append(move)
    except (OSError, http.client.HTTPException, ValueError):
        return


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print("{} moves acknowledged, {} lost".format(*kill_during_play(folder, int(sys.argv[1]))))
