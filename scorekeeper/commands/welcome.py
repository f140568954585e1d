"""What `serve` tells whoever started it: the addresses as they change, and the camera's condition."""

import os
import sys
import threading
import time
import webbrowser
from contextlib import suppress

import click
import segno

from ..camera import Condition
from ..live import CameraLoop
from ..server import network
from ..server.joining import invitation
from ..server.keys import Keys

CAMERA_SECONDS, NETWORK_SECONDS = 0.25, 4.0


def is_on_a_desktop() -> bool:
    has_screen = sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return has_screen and not os.environ.get("SSH_CONNECTION")


def open_browser(address: str) -> None:
    """Some browsers do not return until they are closed."""

    def attempt() -> None:
        with suppress(webbrowser.Error, OSError):
            webbrowser.open(address)

    threading.Thread(target=attempt, daemon=True).start()


class Welcome:
    def __init__(self, ports: network.Ports, keys: Keys, camera_loop: CameraLoop) -> None:
        self._ports, self._keys, self._camera_loop = ports, keys, camera_loop
        self._announcer: network.Announcer | None = None
        self._shared: list[str] = []

    def start(self) -> None:
        click.echo(f"Scorekeeper is at {self._ports.own} on this machine.")
        self._invite(self._ports.hosts()[:1])
        for follow in (self._follow_camera, self._follow_network):
            threading.Thread(target=follow, daemon=True).start()

    def close(self) -> None:
        if self._announcer:
            self._announcer.close()

    def _invite(self, shared: list[str]) -> None:
        ports, keys, self._shared = self._ports, self._keys, shared
        self.close()
        self._announcer = network.Announcer(shared, ports.port) if shared else None
        addresses = [network.url(name, ports.port) for name in (*shared, network.LOCAL_NAME) if shared]
        if addresses:
            click.echo(f"On a tablet, open {' or '.join(addresses)}")
            click.echo(
                "Anyone on the network may join." if keys.is_open else f"and type the code {keys.code}, or scan:"
            )
        code = segno.make_qr(invitation((addresses or [ports.own])[0], keys))
        code.terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
        if ports.secure_port:
            secure = network.url((shared or [ports.own_host])[0], ports.secure_port, "https")
            click.echo(f"For a phone as the camera, scan the code on the camera page, or open {secure}phone")
        sys.stdout.flush()

    def look_for_a_network(self) -> None:
        """A Pi may be up before its Wi-Fi, and a laptop is carried to another."""
        if (shared := self._ports.hosts()[:1]) and shared != self._shared:
            self._invite(shared)

    def _follow_network(self) -> None:
        while True:
            time.sleep(NETWORK_SECONDS)
            self.look_for_a_network()

    def _follow_camera(self) -> None:
        told = Condition.STARTING
        while True:
            if (condition := self._camera_loop.condition) not in (told, Condition.STARTING):
                told = condition
                click.echo(condition.value)
            time.sleep(CAMERA_SECONDS)
