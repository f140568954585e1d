import pytest

from scorekeeper.vision import DiceReader

from ..running import run


def test_training_builds_models_that_load_and_resumes(tmp_path):
    pytest.importorskip("torch", reason="the train extra is several gigabytes, so `make test` leaves it out")
    command = ("train", "--effort", 0.0005, "--work", tmp_path / "work", "--out", tmp_path / "out")
    assert run(*command).returncode == 0
    DiceReader(tmp_path / "out")
    first, last = tmp_path / "work" / "round-1" / "reader.pt", tmp_path / "work" / "round-3" / "reader.onnx"
    written, model = first.stat().st_mtime_ns, last.read_bytes()
    last.unlink()
    assert run(*command).returncode == 0
    assert (first.stat().st_mtime_ns, last.read_bytes()) == (written, model)
    assert "another seed" in run(*command, "--seed", 1).stderr
