from itertools import combinations

import pytest

from .games import danish, french

FRENCH = """421:10 111:7 611:6 666:6 511:5 555:5 411:4 444:4 311:3 333:3 211:2 222:2 654:2 543:2 432:2 321:1
    661 651 641 631 621 551 541 531 521 441 431 331 665 664 663 662 655 653 652 644 643 642 633 632 622
    554 553 552 544 542 533 532 522 443 442 433 422 332 322 221"""
DANISH = """421:10 611:6 511:5 411:4 311:3 211:2 666:2 555:2 444:2 333:2 222:2 111:2 654 543 432 321
    665 664 663 662 661 655 653 652 651 644 643 642 641 633 632 631 622 621 554 553 552 551 544 542 541
    533 532 531 522 521 443 442 441 433 431 422 332 331 322 221"""


def ladder(text):
    return [(word[:3], int(word[4:] or 1)) for word in text.split()]


@pytest.mark.parametrize("text", [FRENCH, DANISH])
def test_the_ladders_here_hold_all_56_hands(text):
    assert len(dict(ladder(text))) == 56


def test_every_french_hand_beats_those_below_it_and_is_paid_its_worth():
    for (better, worth), (worse, _) in combinations(ladder(FRENCH), 2):
        due = 2 if worse == "221" else worth
        assert french(f"{better} stand {worse}", "AB").tokens == {"A": 0, "B": due}
        assert french(f"{worse} stand {better}", "AB").tokens == {"A": due, "B": 0}


def test_every_danish_hand_beats_those_below_it_and_is_paid_its_worth():
    for (better, worth), (worse, _) in combinations(ladder(DANISH), 2):
        assert danish(f"{better} {worse} {better}").tokens == {"A": 3, "B": 3 + worth, "C": 3}
