"""Where the shipped models and web files are: in the package once installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parent

MODELS = _ROOT / "models"
WEB = _ROOT / "web"
DEMO_FOOTAGE = _PACKAGE / "demo" / "game.mp4"
DEMO_RECORD = _PACKAGE / "demo" / "game.json"
