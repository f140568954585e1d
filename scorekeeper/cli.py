"""Parses the command line and wires it to `commands`, which is imported late so that each command starts quickly."""

import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .errors import ScorekeeperError

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
rotate = click.option(
    "--rotate",
    type=click.Choice(["0", "90", "180", "270"]),
    callback=lambda _context, _option, degrees: None if degrees is None else int(degrees),
    help="The degrees clockwise that turn the picture upright.",
)
folder = click.Path(path_type=Path)


def serving(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on."),
        click.option("--port", default=8421, show_default=True, type=click.IntRange(0, 65535), metavar="N"),
        click.option("--data", type=folder, metavar="DIR", help="Where games and settings are kept."),
        click.option("--open", "is_open", is_flag=True, help="Let any device on the network in without the key."),
        click.option("--new-key", is_flag=True, help="Change the table's key, so that every device has to join again."),
        click.option("--https-port", type=click.IntRange(0, 65535), metavar="N", help="For a phone as the camera."),
        click.option("--no-browser", is_flag=True, help="Do not open the dashboard on this machine."),
    )
    for option in reversed(options):
        command = option(command)
    return command


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        logging.basicConfig(format="%(message)s")
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(context)
        except ScorekeeperError as error:
            click.echo(str(error), err=True)
            context.exit(1)


@click.group(cls=Commands)
@click.version_option(package_name="scorekeeper")
def main() -> None:
    """A camera referee for the dice game 421."""


@main.command()
@click.option("--source", metavar="S", help="phone, a camera number, picamera, a URL, a video, a folder, or none.")
@rotate
@serving
def serve(**options: Any) -> None:
    """Watch the table and serve the dashboard."""
    from .commands.serve import serve

    serve(**options)


@main.command()
@serving
def demo(**options: Any) -> None:
    """Serve a game on rendered footage."""
    from .commands.serve import demo

    demo(**options)


@main.command()
@click.argument("paths", nargs=-1, required=True, metavar="PHOTO_OR_FOLDER...")
@as_json
@click.option("--annotate", type=folder, metavar="DIR", help="Also write each photo with its boxes here.")
def read(**options: Any) -> None:
    """Read the dice in photos."""
    from .commands.read import read

    sys.exit(read(**options))


@main.command()
@click.argument("video")
@click.option("--dice", default=3, show_default=True, type=click.IntRange(1, 50), metavar="N", help="Dice in a throw.")
@click.option("--game", metavar="RECORD", help="Play the throws into this game, with nobody at the tablet.")
@rotate
@as_json
def watch(**options: Any) -> None:
    """List the throws in a video, a folder of photos, a saved recording or a .jsonl file of throws."""
    from .commands.watch import watch

    sys.exit(watch(**options))


@main.command()
@click.argument("paths", nargs=-1, required=True, metavar="RECORD...")
@as_json
def replay(**options: Any) -> None:
    """Play game records through the rules."""
    from .commands.replay import replay

    sys.exit(replay(**options))


@main.command()
@click.argument("paths", nargs=-1, required=True, metavar="FOLDER...")
@as_json
@click.option("--sheets", type=folder, metavar="DIR", help="Write a contact sheet of each source's misses here.")
@click.option("--models", type=folder, metavar="DIR", help="Score these models, not the shipped ones.")
def evaluate(**options: Any) -> None:
    """Score the reader on photos with YOLO labels."""
    from .commands.evaluate import evaluate

    sys.exit(evaluate(**options))


@main.command()
@click.option("--photos", multiple=True, type=folder, metavar="DIR", help="Labelled photos to train on. Repeatable.")
@click.option(
    "--validation", type=folder, metavar="DIR", help='Labelled photos that choose the best round and calibrate "sure".'
)
@click.option("--start", type=folder, metavar="DIR", help="Go on from the finder.pt and reader.pt in this folder.")
@click.option("--only", type=click.Choice(["finder", "reader"]), help="Leave the other network as --start has it.")
@click.option(
    "--objects", multiple=True, type=folder, metavar="DIR", help="Cut-out PNGs of things that are no dice. Repeatable."
)
@click.option("--work", default="build/training", show_default=True, type=folder, metavar="DIR")
@click.option("--out", default="build/models", show_default=True, type=folder, metavar="DIR")
@click.option("--seed", default=421, show_default=True, type=click.IntRange(0), metavar="N")
@click.option("--effort", default=1.0, show_default=True, type=click.FloatRange(0.0001, 100), help="Scales every step.")
def train(**options: Any) -> None:
    """Rebuild the data and the models. Run it again to resume."""
    try:
        from .commands.train import train

        train(**options)
    except ModuleNotFoundError as error:
        raise ScorekeeperError(f"Training needs {error.name}: install Scorekeeper with its train extra.") from None


@main.command()
@click.argument("path", type=folder, metavar="ZIP")
@click.option("--data", type=folder, metavar="DIR", help="Where games and settings are kept.")
@click.option("--replace", is_flag=True, help="Move any games that are there aside, without asking.")
def restore(**options: Any) -> None:
    """Put a backup into the data folder."""
    from .commands.restore import restore

    restore(**options)


@main.command()
def doctor() -> None:
    """Report the cameras, the model's speed and the address."""
    from .commands.doctor import doctor

    doctor()
