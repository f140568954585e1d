"""The real server on a real socket."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import zeroconf

from scorekeeper.server.network import Announcer
from scorekeeper.table.broadcast import MOST_LISTENERS

from ..killing import kill_during_play
from ..running import EXAMPLE, FRENCH, SERVE, Stream, eventually


def test_of_many_taps_on_one_state_one_counts(serve):
    server = serve()
    tap = {"move": "652", "version": server.start(EXAMPLE)["version"]}
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(pool.map(lambda _: server.ask("POST", "/api/games/1/moves", tap)[0], range(8)))
    assert statuses == [200] + [409] * 7


def test_30_devices_get_every_change_after_500_have_vanished(serve):
    server = serve()
    first = server.start(FRENCH)["version"]
    devices = [Stream(server) for _ in range(30)]
    for _ in range(500):
        Stream(server).close()
    for _ in range(20):
        server.play("6")
    for device in devices:
        assert [device.next_state()["version"] for _ in range(21)] == list(range(first, first + 21))
    eventually(lambda: server.get("health")["streams"] == 30)
    for device in devices:
        device.close()


def test_streams_past_the_limit_are_refused_and_play_goes_on(serve):
    server = serve()
    server.start(FRENCH)
    streams = [Stream(server) for _ in range(MOST_LISTENERS + 1)]
    assert [stream.status for stream in streams] == [200] * MOST_LISTENERS + [429]
    assert server.play("6")["to_play"] == "B"
    for stream in streams:
        stream.close()


def test_a_new_key_ends_the_open_streams(serve):
    server = serve()
    stream = Stream(server)
    server.ask("POST", "/api/access/change")
    assert stream.next_state() is None
    stream.close()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly_and_the_game_resumes(serve, ending):
    server = serve(command=SERVE)
    before, stream = server.start(EXAMPLE), Stream(server)
    server.process.send_signal(ending)
    assert server.process.wait(30) == 0
    assert "Traceback" not in server.output
    stream.close()
    assert serve().state == before


def test_a_second_ctrl_c_does_not_leave_it_hanging(serve):
    server = serve(command=SERVE)
    stream = Stream(server)
    server.process.send_signal(signal.SIGINT)
    assert stream.next_state() is None  # It has begun to stop.
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) in (0, -signal.SIGINT) and "Traceback" not in server.output
    stream.close()


def test_no_acknowledged_move_is_lost_to_sigkill(tmp_path):
    acknowledged, lost = kill_during_play(tmp_path, kills=4)
    assert acknowledged > 0 and lost == 0


def test_the_local_name_is_announced():
    announcer, asker = Announcer(["127.0.0.1"], 8421), zeroconf.Zeroconf(interfaces=["127.0.0.1"])
    try:
        found = eventually(lambda: asker.get_service_info("_http._tcp.local.", "Scorekeeper._http._tcp.local."))
        assert (found.server, found.addresses, found.port) == (
            "scorekeeper.local.",
            [socket.inet_aton("127.0.0.1")],
            8421,
        )
    finally:
        asker.close()
        announcer.close()
