"""scorekeeper evaluate"""

from pathlib import Path
from typing import Any

import cv2
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..assets import MODELS
from ..evaluation.labels import read_labels, sources_in
from ..evaluation.score import SHARES, Score
from ..evaluation.sheet import contact_sheet
from ..photos import open_small_photo
from ..vision import DiceReader
from .batch import Batch


def _show(report: dict[str, Any]) -> None:
    shares = Table("", "count", "share", "95% interval", title=Text(report["source"]))
    for name in SHARES:
        share = report[name]
        interval = "{:.2%} to {:.2%}".format(*share["interval"])
        shares.add_row(name.replace("_", " "), f"{share['count']} of {share['of']}", f"{share['share']:.2%}", interval)
    shares.add_row("false dice", f"{report['false_dice']}, {report['sure_false_dice']} sure")
    names = ["none", *"123456"]
    confusion = Table("truth \\ read", *names)
    for name, row in zip(names, report["confusion"], strict=True):
        confusion.add_row(name, *map(str, row))
    Console().print(shares, confusion)


def evaluate(paths: tuple[str, ...], as_json: bool, sheets: Path | None, models: Path | None) -> int:
    batch, reader = Batch(as_json), DiceReader(models or MODELS)
    for given in paths:
        with batch.file(given):
            for source, photos in sources_in(Path(given)).items():
                score = Score()
                for photo in photos:
                    with batch.file(photo):
                        picture, _ = open_small_photo(photo)
                        score.add(photo.stem, picture, read_labels(photo, picture), reader.read(picture))
                if not score.counts["photos"]:
                    continue
                report = {"source": source} | score.as_json()
                if as_json:
                    batch.result(report, "")
                else:
                    _show(report)
                if sheets:
                    sheets.mkdir(parents=True, exist_ok=True)
                    sheet = cv2.imencode(".png", contact_sheet(score.misses))[1]
                    (sheets / f"{'-'.join(Path(source).parts)}-misses.png").write_bytes(sheet.tobytes())
    return batch.exit_code
