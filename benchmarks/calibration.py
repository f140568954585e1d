"""Each source of photos, scored with a calibration fitted on the others. Run as `python -m benchmarks.calibration`."""

from pathlib import Path

import click
import cv2

from scorekeeper.assets import MODELS
from scorekeeper.evaluation.labels import sources_in
from scorekeeper.evaluation.sheet import contact_sheet
from scorekeeper.training.calibrate import cross_validate


@click.command()
@click.argument("photos", type=Path)
@click.option("--models", default=MODELS, type=Path)
@click.option("--sheet", help="Write the misses to this picture.")
def main(photos: Path, models: Path, sheet: str | None) -> None:
    cv2.setNumThreads(1)
    calibration, score = cross_validate(models, sources_in(photos))
    click.echo(f"{dict(score.counts)}\nfitted on them all: {calibration}")
    if sheet:
        cv2.imwrite(sheet, contact_sheet(score.misses))


if __name__ == "__main__":
    main()
