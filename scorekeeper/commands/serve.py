"""scorekeeper serve and scorekeeper demo"""

import signal
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

import click
import cv2
import platformdirs
import segno

from ..assets import DEMO_FOOTAGE, DEMO_RECORD
from ..camera import Condition
from ..records import Record, open_record
from ..server import create_app, network
from ..server.joining import invitation
from ..server.keys import Keys
from ..server.listening import listen, wsgi_server
from ..store import Database
from ..table import Lookout, Table


def default_data() -> Path:
    return platformdirs.user_data_path("scorekeeper", appauthor=False)


def _welcome(own: str, shared: list[str], keys: Keys) -> None:
    click.echo(f"Scorekeeper is at {own} on this machine.")
    if shared:
        click.echo(f"On a tablet, open {' or '.join(shared)}")
        click.echo("Anyone on the network may join." if keys.is_open else f"and type the code {keys.code}, or scan:")
    code = segno.make_qr(invitation((shared or [own])[0], keys))
    code.terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
    sys.stdout.flush()


def _tell_of_camera(lookout: Lookout) -> None:
    told = Condition.STARTING
    while True:
        if (condition := lookout.condition) not in (told, Condition.STARTING):
            told = condition
            click.echo(condition.value)
        time.sleep(0.25)


def serve(
    source: str | None,
    host: str,
    port: int,
    data: Path | None,
    is_open: bool,
    new_key: bool,
    game: Record | None = None,
) -> None:
    # The pictures are small, and OpenCV's spinning workers would take the core that answers the tablets.
    cv2.setNumThreads(1)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        database = stack.enter_context(closing(Database(data or default_data())))
        table, keys = Table(database), Keys(database, is_open)
        lookout = Lookout(table, source)
        stack.callback(lookout.stop)
        if new_key:
            keys.change()
        if game:
            table.start(game)
        port, reachable = listener.getsockname()[1], network.reachable_at(host)
        own = network.url({"0.0.0.0": "localhost", "::": "::1"}.get(host, host), port)
        shared = [network.url(name, port) for name in (*reachable[:1], network.LOCAL_NAME) if reachable]
        server = wsgi_server(create_app(table, lookout, keys, shared or [own], network.host_names(host)), listener)

        def stop(*_: object) -> None:
            # From another thread, since this one may have been interrupted while holding the broadcast's lock.
            threading.Thread(target=table.broadcast.hang_up, daemon=True).start()
            raise KeyboardInterrupt

        with suppress(KeyboardInterrupt):
            for ending in (signal.SIGINT, signal.SIGTERM):
                signal.signal(ending, stop)
            if reachable:
                stack.enter_context(closing(network.Announcer(reachable[:1], port)))
            lookout.start()
            _welcome(own, shared, keys)
            threading.Thread(target=_tell_of_camera, args=(lookout,), daemon=True).start()
            server.run()


def demo(data: Path | None, **options: Any) -> None:
    """Without --data nothing is kept, so the demo stays out of the real history."""
    with tempfile.TemporaryDirectory(prefix="scorekeeper-demo-") as scratch:
        serve(str(DEMO_FOOTAGE), data=data or Path(scratch), game=open_record(DEMO_RECORD), **options)
