"""Watches one film with whichever Scorekeeper is on the path, and prints the CPU time of each frame as JSON.

It uses only what the first release had, so that the very same code measures both. `contenders.py` runs it.
"""

import json
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from scorekeeper.picture import Frame
from scorekeeper.vision import DiceReader
from scorekeeper.watcher import Watcher


def main(film: Path) -> None:
    cv2.setNumThreads(1)
    watcher, seconds = Watcher(DiceReader()), []
    with film.open("rb") as video:
        for taken, watcher.dice, size in json.loads(film.with_suffix(".json").read_text())["shots"]:
            frame = Frame(taken, cv2.imdecode(np.frombuffer(video.read(size), np.uint8), cv2.IMREAD_COLOR))
            began = time.process_time()
            watcher.see(frame)
            seconds.append(time.process_time() - began)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
