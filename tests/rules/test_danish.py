from .games import danish

# A 421 and a last token empty the pot: A holds 3, B 13 and C 4, and A leads.
SECOND = "421 221 665 221 665 654"


def test_the_best_three_dice_start_and_a_tie_takes_one_die_with_six_on_top():
    assert danish("665 421 654", starter=None).to_play == "B"
    assert danish("654 221 654 1 6", starter=None).to_play == "C"


def test_whoever_took_throws_last():
    assert danish("654 221 665").to_play == "C"


def test_a_421_leaves_one_token_in_the_pot_or_takes_the_last():
    assert danish("421 221 665").pot == 1
    assert danish("421 221 665 221 421 665").pot == 0


def test_the_lowest_die_loses_a_tie_for_worst():
    assert danish("611 221 221 1 2").tokens == {"A": 3, "B": 9, "C": 3}


def test_the_starter_leads_the_second_phase():
    state = danish(SECOND)
    assert (state.phase, state.to_play, state.tokens) == ("second", "A", {"A": 3, "B": 13, "C": 4})


def test_the_best_hand_pays_the_pot_and_leads_and_a_tie_for_worst_is_left():
    state = danish(f"{SECOND} 221 665 stand 511 stand 665 stand")
    assert (state.phase, state.pot, state.tokens["B"], state.to_play) == ("second", 5, 8, "B")


def test_a_421_gives_all_but_one_to_the_worst_and_then_wins_with_the_last():
    once = f"{SECOND} 421 stand 665 221"
    assert danish(once).tokens == {"A": 1, "B": 13, "C": 6}
    assert danish(f"{once} 421 stand 665 665 6 1").winners == ["A"]


def test_three_421s_are_settled_by_one_tie_break():
    assert danish(f"{SECOND} 421 stand 421 421 1 6 3").tokens == {"A": 15, "B": 1, "C": 4}
