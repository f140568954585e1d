"""Frames posted by a phone, or by a script."""

import http.client
import socket
import ssl
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from scorekeeper.camera import feed, phone
from scorekeeper.server.certificate import certificate_in
from scorekeeper.vision.drawing import as_jpeg

from ..footage import frames, table_with
from ..running import FRENCH, SERVE, eventually
from .test_guard import device

JPEG = as_jpeg(np.full((120, 160, 3), 99, np.uint8))


def headers(milliseconds, **others):
    return {"Content-Type": "image/jpeg", "X-Frame-Time": str(milliseconds)} | others


@pytest.fixture
def post(client):
    client.put("/api/camera", json={"source": "phone"})

    def send(milliseconds, body=JPEG, sender=client, **others):
        return sender.post("/api/camera/frames", data=body, headers=headers(milliseconds, **others)).status_code

    return send


@pytest.fixture
def taken(app):
    camera = app.extensions["camera_loop"].phone
    return lambda: list(iter(lambda: camera.next_frame(0), None))


def test_without_the_key_no_frame_is_taken(app, post, taken):
    assert (post(0, sender=device(app)), taken()) == (401, [])
    assert post(0, sender=device(app), Authorization=f"Bearer {app.extensions['keys'].key}") == 200
    assert len(taken()) == 1


@pytest.mark.parametrize(
    ("body", "others", "status"),
    [
        (b"", {}, 400),
        (b"words", {}, 400),
        (JPEG[:-40], {}, 400),
        (b"\xff\xd8\xff\xd9", {}, 400),
        (cv2.imencode(".png", np.zeros((99, 99, 3), np.uint8))[1].tobytes(), {}, 400),
        (as_jpeg(np.zeros((8, 8, 3), np.uint8)), {}, 400),
        (as_jpeg(np.zeros((100, 5000, 3), np.uint8)), {}, 400),
        (JPEG + bytes(phone.MOST_BYTES), {}, 413),
        (JPEG, {"Content-Type": "text/plain"}, 415),
        *((JPEG, {"X-Frame-Time": value}, 400) for value in ("", "soon", "nan", "1e999")),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else str(value),
)
def test_a_bad_frame_is_refused_and_disturbs_nothing(post, taken, body, others, status):
    assert [post(0), post(100, body, **others), post(100)] == [200, status, 200]
    first, second = taken()
    assert (second.time - first.time, second.cut) == (pytest.approx(0.1), False)


def test_a_frame_may_be_larger_than_other_bodies(post):
    assert post(0, as_jpeg(np.random.default_rng(1).integers(0, 255, (720, 1280, 3), np.uint8))) == 200


def test_frames_that_come_too_often_or_out_of_order_are_refused(post, monkeypatch):
    assert [post(milliseconds) for milliseconds in (1000, 1002, 1000, 900, 1050)] == [200, 429, 429, 429, 200]
    monkeypatch.setattr(phone, "MOST_A_SECOND", 0)
    flood = [post(2000 + 50 * count) for count in range(phone.MOST_IN_A_RUSH + 1)]
    assert (flood[0], flood[-1]) == (200, 429)


@pytest.mark.parametrize("later", [0, 1e11], ids=["back", "forward"])
def test_a_clock_that_begins_anew_leaves_a_gap_and_no_more(post, taken, later):
    assert [post(50_000), post(later), post(later + 100)] == [200] * 3
    before, after, last = taken()
    assert 1 <= after.time - before.time < 60 and not after.cut
    assert last.time - after.time == pytest.approx(0.1, abs=0.001)


def test_one_phone_is_the_camera_until_it_is_silent_or_another_insists(client, post, taken, monkeypatch):
    def claim(name, insist=False):
        return client.post("/api/camera/phone", json={"insist": insist}, headers={"X-Camera": name}).status_code

    monkeypatch.setattr(phone, "SILENT_SECONDS", 600)
    one, other = {"X-Camera": "one"}, {"X-Camera": "other"}
    assert [post(0, **one), post(5, **other), claim("other"), post(100, **one)] == [200, 409, 409, 200]
    assert [claim("other", insist=True), post(200, **one), post(5, **other)] == [200, 409, 200]
    assert [frame.cut for frame in taken()] == [True, False, True]
    monkeypatch.setattr(phone, "SILENT_SECONDS", 0)
    assert post(300, **one) == 200


@pytest.mark.parametrize("change", [{"paused": True}, {"source": "none"}], ids=str)
def test_no_frame_is_taken_while_the_phone_is_not_wanted(client, post, taken, change):
    client.put("/api/camera", json=change)
    client.post("/api/camera/phone", json={"insist": False})
    assert (post(0), taken()) == (423, [])


def test_a_phone_that_falls_silent_is_named(app, post, monkeypatch):
    camera = app.extensions["camera_loop"].phone
    assert camera.condition.name == "NO_PHONE"
    post(0)
    monkeypatch.setattr(feed, "SILENT_SECONDS", 0)
    assert camera.condition.name == "PHONE_LOST"


def test_a_scripts_frames_on_the_plain_port_are_counted_and_a_throw_in_a_gap_is_asked_about(photos, serve):
    server = serve(source="phone")
    server.start(FRENCH | {"moves": ["6", "3"]})
    shots = [(table_with(photos, ""), 0.5), (table_with(photos, "421"), 1.5), (table_with(photos, "653", 1), 5)]
    for frame in frames(shots):
        if not 2 <= frame.time < 4.5:
            assert (
                server.ask("POST", "/api/camera/frames", as_jpeg(frame.picture), **headers(frame.time * 1000))[0] == 200
            )
            time.sleep(0.03)
    assert eventually(lambda: server.state["question"])["doubt"] == "unseen"
    assert server.get("games/current/record")["moves"][2:] == ["421"]


def secure(server):
    context = ssl.create_default_context(cafile=server.data / "certificate.pem")
    return closing(http.client.HTTPSConnection("localhost", server.secure_port, timeout=8, context=context))


def test_https_is_served_past_a_silent_connection_and_refuses_a_large_frame_unread(serve):
    server = serve(source="phone", command=SERVE)
    with socket.create_connection(("127.0.0.1", server.secure_port)), secure(server) as connection:
        connection.request("POST", "/api/camera/frames", JPEG, headers(0))
        assert connection.getresponse().read() == b'{"slow":false}\n'
        connection.request("POST", "/api/camera/frames", None, headers(50, **{"Content-Length": "9000000"}))
        assert connection.getresponse().status == 413
    with secure(server) as connection:
        connection.request("GET", "/api/events")
        connection.getresponse()
        server.process.terminate()
        assert server.process.wait(20) == 0
    assert "Traceback" not in server.output


def test_the_certificate_is_made_once_for_its_owner_alone_and_again_if_damaged(tmp_path):
    path = certificate_in(tmp_path, ["localhost"])
    first = path.read_bytes()
    assert certificate_in(tmp_path, ["192.0.2.1"]).read_bytes() == first and path.stat().st_mode & 0o077 == 0
    path.write_bytes(first[:-99])
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate_in(tmp_path, ["localhost"]))
