"""Finding the table from another device. The networks here are made up, and nothing is sent on them."""

import mimetypes
import os
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from scorekeeper.commands import welcome
from scorekeeper.live import CameraLoop
from scorekeeper.server import create_app, joining, network
from scorekeeper.server.keys import Keys

from ..running import COMMAND, Server, eventually
from .test_guard import device

WIFI = ("wlan0", "10.0.0.5", 24)


@pytest.fixture
def adapters(monkeypatch):
    listed = []

    def get_adapters():
        return [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv6=False, network_prefix=prefix)])
            for name, ip, prefix in listed
        ]

    monkeypatch.setattr(network.ifaddr, "get_adapters", get_adapters)
    return listed


@pytest.fixture
def app(table):
    return create_app(table, CameraLoop(table, "none"), Keys(table.database), network.Ports("0.0.0.0", 8421, 8422))


@pytest.fixture
def in_qr_code(client, monkeypatch):
    made, make = [], joining.segno.make_qr
    monkeypatch.setattr(joining.segno, "make_qr", lambda text: made.append(make(text)) or made[-1])

    def read(query="", **options):
        assert client.get(f"/api/access/qr.svg{query}", **options).status_code == 200
        dark = np.array(list(made[-1].matrix_iter(scale=6)), np.uint8)
        return cv2.QRCodeDetectorAruco().detectAndDecode(255 - 255 * dark)[0]

    return read


@pytest.mark.parametrize(
    "vpn",
    [
        ("wg0", "192.168.7.2", 24),
        ("Cisco AnyConnect Virtual Miniport Adapter", "192.168.7.2", 24),
        ("TAP-Windows Adapter V9", "10.8.0.2", 24),
        ("office", "192.168.7.2", 32),
        ("mesh", "100.70.1.2", 10),
    ],
    ids=lambda vpn: vpn[0],
)
def test_the_qr_code_does_not_carry_a_vpns_address_unless_asked(adapters, in_qr_code, vpn):
    adapters += [vpn, WIFI]
    assert in_qr_code().startswith("http://10.0.0.5:8421/join?key=")
    assert in_qr_code("?address=1").startswith(f"http://{vpn[1]}:8421/")
    assert in_qr_code(headers={"Host": f"{vpn[1]}:8421"}).startswith(f"http://{vpn[1]}:8421/")


def test_a_network_that_comes_after_the_start_is_offered_and_leads_a_phone_to_its_page(
    app, client, adapters, in_qr_code
):
    assert client.get("/api/access").json["is_on_a_network"] is False
    adapters.append(WIFI)
    assert client.get("/api/access").json["addresses"] == ["http://10.0.0.5:8421/", "http://scorekeeper.local:8421/"]
    address = in_qr_code("?as=camera")
    assert address.startswith("https://10.0.0.5:8422/join?key=")
    assert b"phone.js" in device(app).get(address, follow_redirects=True).data


def test_a_phone_without_the_key_joins_by_the_short_code_and_is_then_at_its_page(app):
    assert b'action="/join?as=camera"' in device(app).get("/phone").data
    assert device(app).post("/join?as=camera", data={"code": app.extensions["keys"].code}).location == "/phone"


def test_a_late_network_is_printed_and_announced(app, adapters, monkeypatch, capsys):
    announced = []
    monkeypatch.setattr(network, "Announcer", lambda hosts, _: announced.append(hosts))
    greeting = welcome.Welcome(app.extensions["ports"], app.extensions["keys"], app.extensions["camera_loop"])
    for listed in ([], [WIFI], [WIFI]):
        adapters[:] = listed
        greeting.look_for_a_network()
    assert (announced, capsys.readouterr().out.count("http://10.0.0.5:8421/")) == ([["10.0.0.5"]], 1)


@pytest.mark.parametrize(("domain", "status"), [("lan", 200), ("home", 200), ("fritz.box", 200), ("example", 403)])
def test_the_name_that_a_home_router_gives_the_machine_is_answered(client, domain, status):
    name = network.socket.gethostname().split(".")[0]
    assert client.get("/api/health", headers={"Host": f"{name}.{domain}:8421"}).status_code == status


def test_scripts_and_styles_keep_their_kind_whatever_the_system_says(request):
    for ending in (".js", ".css"):
        mimetypes.add_type("text/plain", ending)
    client = request.getfixturevalue("client")
    kinds = [client.get(f"/static/{path}").mimetype for path in ("scripts/main.js", "styles/base.css")]
    assert kinds == ["text/javascript", "text/css"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems are always desktops")
def test_serve_opens_the_browser_on_a_desktop_unless_told_not_to(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    for display, flags in (("", []), (":9", ["--no-browser"]), (":9", [])):
        desktop = {"BROWSER": str(browser), "DISPLAY": display, "WAYLAND_DISPLAY": "", "SSH_CONNECTION": ""}
        options = {"command": (*COMMAND, "serve"), "env": os.environ | desktop, "opens_browser": True}
        with Server(tmp_path / "data", *flags, **options) as server:
            server.get("health")
            if display and not flags:
                eventually(lambda: opened.exists() and opened.read_text())
    assert opened.read_text() == f"{server.url}\n"
