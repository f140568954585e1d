import numpy as np

from scorekeeper.simulation.scenes import NO_DIE
from scorekeeper.training.calibrate import Case, fit
from scorekeeper.vision.calibration import Calibration
from scorekeeper.vision.candidate import Candidate


def a_four(belief, found=0.9):
    chances = (0.0, 0.0, 0.0, 0.0, belief, 0.0, 1 - belief)
    return Candidate((0, 0, 40, 40), found, chances, (0.0, 0.0), is_cut_off=False)


def test_the_most_confident_mistakes_count():
    right, wrong = Case([a_four(0.9999)], [4]), Case([a_four(0.9999)], [6])
    assert fit([right] * 400, []).judged(a_four(0.9999)).confidence > 0.99
    assert abs(fit([right] * 300 + [wrong] * 100, []).judged(a_four(0.9999)).confidence - 0.75) < 0.03


def test_it_learns_what_is_no_die_from_rendered_tables_too():
    real, lookalike = Case([a_four(0.999)], [4]), Case([a_four(0.999, found=0.5)], [NO_DIE])
    assert fit([real] * 100, []).judged(lookalike.candidates[0]).confidence > 0.5
    fitted = fit([real] * 100, [lookalike] * 100)
    assert fitted.judged(lookalike.candidates[0]).confidence < 0.1
    assert fitted.judged(real.candidates[0]).confidence > 0.9


def test_a_calibration_as_the_first_release_wrote_it_still_loads(tmp_path):
    (tmp_path / "calibration.json").write_text('{"temperature": 2.0, "sure_from": 0.9}')
    assert np.isclose(Calibration.load(tmp_path).chance_of_its_value(a_four(0.99)), 0.909, atol=0.001)
