"""Every string that the dashboard can show, found in the source."""

import ast
import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
QUOTED = r'"((?:[^"\\]|\\.)*)"'


def source_strings():
    found = []
    for path in sorted((ROOT / "scorekeeper").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "N_":
                found.append(node.args[0].value)
    for path in sorted([*(ROOT / "web").rglob("*.js"), *(ROOT / "web").rglob("*.html")]):
        text = path.read_text(encoding="utf-8")
        found += re.findall(rf"\bt\(\s*{QUOTED}", text) + re.findall(r"\bt\('([^']*)'", text)
        found += [form for forms in re.findall(rf"\btn\(\s*{QUOTED},\s*{QUOTED}", text) for form in forms]
    return list(dict.fromkeys(found))


def catalogue(language):
    return json.loads((ROOT / "web" / "translations" / f"{language}.json").read_bytes())
