"""Streams as phone apps and cheap cameras really send them."""

import io
import socket
import time
from contextlib import closing
from itertools import islice
from random import Random

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from scorekeeper.camera import Condition, feed, live, open_camera
from scorekeeper.camera.address import Address
from scorekeeper.camera.protocol import CameraError
from scorekeeper.camera.shots import JpegFinder, is_whole_jpeg
from scorekeeper.camera.streams import stream
from scorekeeper.errors import ScorekeeperError

from ..running import eventually
from .streams import Handler, Mjpeg, Phone, Rtsp

MULTIPART = b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n"
PART = b"--f\r\nContent-Type: image/jpeg\r\n\r\n%b\r\n"


def jpeg(level=100, size=(160, 120), *options):
    noise = np.random.default_rng(level).integers(0, 9, (size[1], size[0], 3))
    return cv2.imencode(".jpg", (noise + level).astype(np.uint8), options)[1].tobytes()


def sending(head, part, pictures=None):
    class Sender(Handler):
        def talk(self):
            self.request_text()
            self.server.visits = getattr(self.server, "visits", 0) + 1
            self.wfile.write(head)
            for count, usual in enumerate(self.server.jpegs()):
                self.wfile.write(part % (pictures(count) if pictures else usual))

    return Sender


def first_pictures(phone, count, path="/", login=""):
    with closing(stream(f"http://{login}127.0.0.1:{phone.port}{path}")) as shots:
        return [shot.decode(1) for shot in islice(shots, count)]


@pytest.mark.parametrize(
    ("head", "part"),
    [
        (MULTIPART, b"Content-Type: image/jpeg\r\n\r\n%b\r\n--f\r\n"),
        (MULTIPART, b"f\r\nContent-Type: image/jpeg\r\n\r\n%b\r\n"),
        (MULTIPART, b"--f\r\n\r\n%b\r\n"),
        (MULTIPART, b"--other\nContent-Length: 7\n\n%b"),
        (b"HTTP/1.0 200 OK\r\n\r\n", PART),
        (b"HTTP/1.0 200 OK\r\nContent-Type: image/jpeg\r\n\r\n", b"%b"),
    ],
    ids=["no first boundary", "no dashes", "no part type", "wrong length", "no type at all", "bare"],
)
def test_a_sloppy_stream_is_read(head, part):
    with Phone(sending(head, part)) as phone:
        assert [picture.shape for picture in first_pictures(phone, 5)] == [(120, 160, 3)] * 5
        assert phone.visits == 1


@pytest.mark.parametrize("damaged", [b"no picture", jpeg(9)[:700], jpeg(9)[:30] + bytes(2000)], ids=len)
def test_a_damaged_frame_costs_only_itself(damaged):
    with Phone(sending(MULTIPART, PART, lambda count: damaged if count == 2 else jpeg(20 * count))) as phone:
        assert [round(picture.mean() / 20) for picture in first_pictures(phone, 5)] == [0, 1, 3, 4, 5]


@given(some.integers(0, 1000))
def test_jpegs_are_found_however_the_bytes_come(seed):
    random, thumbnail = Random(seed), jpeg(7, (16, 16))
    with_thumbnail = jpeg(1)[:2] + b"\xff\xe1" + (len(thumbnail) + 2).to_bytes(2) + thumbnail + jpeg(1)[2:]
    sent = [with_thumbnail, jpeg(2, (64, 64), cv2.IMWRITE_JPEG_PROGRESSIVE, 1)]
    sent.append(jpeg(3, (64, 64), cv2.IMWRITE_JPEG_RST_INTERVAL, 1))
    whole, finder = io.BytesIO(b"".join(PART % one for one in sent)), JpegFinder()
    chunks = iter(lambda: whole.read(random.choice([1, 2, 3, 50, 5000])), b"")
    assert [found for chunk in chunks for found in finder.feed(chunk)] == sent
    assert not is_whole_jpeg(sent[0][: random.randrange(len(sent[0]))])


def test_a_stream_that_is_turned_keeps_its_shape():
    with Phone(sending(MULTIPART, PART, lambda count: jpeg(90, (120, 160) if count > 1 else (160, 120)))) as phone:
        assert [picture.shape[:2] for picture in first_pictures(phone, 3)] == [(120, 160), (120, 160), (160, 120)]


def test_identical_frames_are_not_frozen(monkeypatch):
    monkeypatch.setattr(live, "SAME_PICTURE_SECONDS", 0.1)
    monkeypatch.setattr(feed, "GLANCE_SECONDS", 0.05)
    with (
        Phone(sending(MULTIPART, PART, lambda _: jpeg())) as phone,
        closing(open_camera(f"http://127.0.0.1:{phone.port}/")) as camera,
    ):
        first = eventually(lambda: camera.next_frame(1))
        while eventually(lambda: camera.next_frame(1)).time < first.time + 0.5:
            assert camera.condition is Condition.OK
        assert phone.visits == 1


def test_a_snapshot_address_is_asked_again_and_again_as_one_view():
    class Snapshot(Handler):
        def talk(self):
            self.request_text()
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg())

    with Phone(Snapshot) as phone, closing(open_camera(f"http://127.0.0.1:{phone.port}/shot.jpg")) as camera:
        eventually(lambda: (frame := camera.next_frame(1)) and not frame.cut)
        assert not any(eventually(lambda: camera.next_frame(1)).cut for _ in range(10))
        assert camera.condition is Condition.OK


def home_page(stream_at, elsewhere=b"404 No"):
    class HomePage(Handler):
        def talk(self):
            path = self.request_text().split()[1]
            if path != stream_at:
                status = b"200 OK" if path == "/" else elsewhere
                return self.wfile.write(b"HTTP/1.0 %b\r\nContent-Type: text/html\r\n\r\n<html>My camera" % status)
            self.wfile.write(MULTIPART)
            for picture in self.server.jpegs():
                self.wfile.write(PART % picture)

    return HomePage


@pytest.mark.parametrize(("path", "condition"), [("/videofeed", Condition.OK), ("/rare", Condition.NO_STREAM)])
def test_an_apps_home_page_leads_to_its_stream_or_is_named_for_what_it_is(path, condition):
    with Phone(home_page(path)) as phone, closing(open_camera(f"http://127.0.0.1:{phone.port}")) as camera:
        eventually(lambda: camera.condition is condition)


@pytest.mark.parametrize("typed", ["hun#ter", "12#34", "a/b?c", "a@b#c", "hun%23ter"])
def test_a_password_may_hold_anything(typed):
    with Phone(Mjpeg) as phone:
        phone.login = f"me:{typed.replace('%23', '#')}"
        assert len(first_pictures(phone, 2, login=f"me:{typed}@")) == 2


def trouble_at(url):
    with pytest.raises(CameraError) as failure:
        next(stream(url))
    return failure.value.condition


@pytest.mark.parametrize("login", ["me:wrong@", ""])
@pytest.mark.parametrize(("scheme", "handler"), [("http", Mjpeg), ("rtsp", Rtsp)])
def test_a_wrong_or_missing_password_is_named(scheme, handler, login):
    with Phone(handler) as phone:
        assert trouble_at(f"{scheme}://{login}127.0.0.1:{phone.port}/video") is Condition.WRONG_PASSWORD


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_closed_port_does_not_answer(scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert trouble_at(f"{scheme}://me:secret@127.0.0.1:{closed.getsockname()[1]}/") is Condition.UNREACHABLE


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
@pytest.mark.parametrize(
    ("status", "condition"), [(403, Condition.WRONG_PASSWORD), (404, Condition.NO_STREAM), (503, Condition.NO_STREAM)]
)
def test_a_camera_that_refuses_is_not_said_to_be_silent(scheme, status, condition):
    class Refusing(Handler):
        def talk(self):
            self.request_text()
            self.wfile.write(f"{scheme.upper()}/1.0 {status} No\r\nCSeq: 1\r\n\r\n".encode())

    with Phone(Refusing) as phone:
        assert trouble_at(f"{scheme}://127.0.0.1:{phone.port}/") is condition


def test_a_password_is_asked_for_behind_an_open_home_page():
    with Phone(home_page("/rare", b"401 No")) as phone:
        assert trouble_at(f"http://127.0.0.1:{phone.port}/") is Condition.WRONG_PASSWORD


def test_an_at_sign_in_the_query_is_no_login():
    assert Address.read("http://camera:8080/video?mail=a@b").host == "camera:8080"


def test_an_address_is_edited_without_its_passwords_which_go_to_no_other_machine():
    address = Address.read("http://me:se#cret@camera:80/vido?pwd=secret&size=1")
    shown = address.to_edit()
    assert "cret" not in shown
    mended = shown.replace("vido", "video").replace(":80", ":81")
    assert address.as_edited(mended) == "http://me:se#cret@camera:81/video?pwd=secret&size=1"
    with pytest.raises(ScorekeeperError, match="password again"):
        address.as_edited(shown.replace("camera", "other"))


def test_a_stream_of_another_codec_keeps_its_own_clock():
    packed = io.BytesIO()
    with av.open(packed, "w", format="mpegts") as video:
        track = video.add_stream("mpeg2video", rate=25, width=160, height=120)
        for count in range(50):
            video.mux(track.encode(av.VideoFrame.from_ndarray(np.full((120, 160, 3), 4 * count, np.uint8))))
        video.mux(track.encode())

    class Transport(Handler):
        def talk(self):
            self.request_text()
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: video/mp2t\r\n\r\n" + packed.getvalue())
            time.sleep(1)

    with Phone(Transport) as phone, closing(stream(f"http://127.0.0.1:{phone.port}/")) as shots:
        taken = list(islice(shots, 26))
    assert (taken[-1].time - taken[0].time, taken[-1].decode(1).mean()) == pytest.approx((1, 100), rel=0.05)
