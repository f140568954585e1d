"""Each test is named for the rule that it holds. None needs a pixel."""

from dataclasses import replace

import pytest

from scorekeeper.watcher.follower import Activity, Follower
from scorekeeper.watcher.listing import as_they_stand, played_back
from scorekeeper.watcher.throw import History, Reason

from .scene import ON_EDGE, PALM, Cube, Scene


@pytest.fixture
def scene():
    """421 has been thrown, and lies there."""
    return Scene().roll("421")


def test_rolled_dice_are_reported_once_within_a_quarter_of_a_second():
    scene = Scene().roll("421", lie=0)
    rested = scene.time
    (throw,) = scene.wait(5).reports
    assert (throw.hand, throw.sure, throw.reason, throw.side) == ("421", True, Reason.ROLLED, 180)
    assert 0 < throw.time - rested <= 0.25


def test_dice_that_lay_there_already_are_no_throw_but_can_be_kept():
    assert Scene("421").wait(4).told == []
    assert Scene("421").take("4").roll("6").told == ["621"]


def test_dice_that_lie_there_after_a_cut_are_no_throw(scene):
    scene.cubes = [Cube(6, 100, 300), Cube(5, 200, 300), Cube(5, 300, 300)]
    assert scene.frame(cut=True).wait(4).told == ["421"]


def test_a_rethrow_tells_which_dice_were_kept(scene):
    throw = scene.take("4").roll("6").reports[-1]
    assert (throw.hand, throw.kept) == ("621", "21")


def test_a_rethrow_that_repeats_its_value_is_a_throw(scene):
    assert scene.take("4").roll("4").told == ["421", "421"]


def test_a_die_that_never_moves_is_no_part_of_the_hand():
    scene = Scene("5").roll("421").take("4").roll("6")
    assert scene.told == ["421", "621"]
    assert [part.value for part in scene.reports[-1].parts if part.history is History.NEVER_MOVED] == [5]


def test_a_spare_die_may_be_slid_about():
    assert Scene("5").roll("421").slide(5, (520, 300)).wait(4).take("4").roll("6").told == ["421", "621"]


def test_a_die_put_beside_a_whole_hand_is_spare(scene):
    assert scene.put_down(6).wait(4).take("4").roll("5").told == ["421", "521"]


def test_a_die_rolled_beside_a_whole_hand_is_asked_about(scene):
    assert scene.roll("6").told[1:] == ["642 extra"]


def test_dice_set_aside_out_of_view_are_remembered(scene):
    throws = scene.take("21").take("4").roll("6").take("6").roll("4").reports
    assert [(throw.hand, throw.kept, throw.sure) for throw in throws[1:]] == [("621", "21", True), ("421", "21", True)]


def test_the_dice_last_set_aside_are_the_ones_kept(scene):
    assert scene.take("2").take("1").take("4").roll("65").told[1:] == ["651"]


def test_it_asks_which_was_kept_of_two_that_left_together(scene):
    assert scene.take("21").take("4").roll("65", lie=4).told[1:] == ["652 missing"]


def test_of_two_alike_that_left_together_it_need_not_ask():
    assert Scene().roll("411").take("11").take("4").roll("65").told[1:] == ["651"]


def test_a_die_that_left_with_the_thrown_ones_is_not_taken_for_kept(scene):
    assert scene.take("1").take("42").roll("6", lie=4).told[1:] == ["621 missing"]


def test_another_players_throw_keeps_nothing_out_of_view(scene):
    scene.take("21").take("4").side = 20
    assert scene.roll("6", lie=4).told[1:] == ["621 missing"]


def test_dice_set_aside_are_forgotten_in_the_end(scene):
    assert scene.take("21").take("4").wait(100).roll("6", lie=4).told[1:] == ["621 missing"]


@pytest.mark.parametrize("again", ["653", "421"])
def test_dice_from_under_a_cup_are_a_throw(scene, again):
    assert scene.take().cup(again).told == ["421", again]


def test_one_die_from_under_a_cup_is_a_throw_even_with_its_old_value(scene):
    assert scene.slide(2, (540, 330)).slide(1, (590, 330)).take("4").cup("4").told == ["421", "421"]


@pytest.mark.parametrize("seen", [True, False])
def test_a_slid_die_is_no_throw_and_is_still_kept(scene, seen):
    throws = scene.slide(1, (560, 320), seen).wait(4).take("42").roll("65").reports
    assert [(throw.hand, throw.kept) for throw in throws] == [("421", ""), ("651", "1")]


def test_dice_covered_and_uncovered_are_no_throw(scene):
    assert scene.reach(300, 100, 5, seconds=2).withdraw(4).told == ["421"]


def test_gathering_one_by_one_is_no_question(scene):
    assert scene.take("4").wait(4).take("2").wait(4).take("1").wait(4).told == ["421"]


@pytest.mark.parametrize("values", ["653", "421", "126"])
def test_dice_set_down_one_at_a_time_are_only_offered_and_can_be_kept(scene, values):
    scene.take()
    for value in values:
        scene.put_down(value)
    assert [throw.hand for throw in as_they_stand(scene.wait(4).reports)] == ["421"]
    assert values != "653" or scene.told == ["421", "653 moved"]
    assert scene.take(values[0]).roll("6").reports[-1].kept == "".join(sorted(values[1:], reverse=True))


def test_a_die_put_down_with_another_face_is_not_counted_unasked(scene):
    assert [throw.sure for throw in scene.take("4").put_down(6).wait(2).reports] == [True, False]


def test_dice_thrown_one_at_a_time_are_one_throw():
    assert Scene().roll("6", lie=2).roll("5", lie=2).roll("3").told == ["653"]


def test_a_lacking_die_is_waited_for_while_an_arm_is_out():
    assert Scene().roll("65").reach(320, 340, seconds=3).roll("3").told == ["653"]


def test_dice_in_a_palm_are_no_throw():
    assert Scene().show_in_palm("653").roll("421").told == ["421"]


def test_a_fingertip_is_no_die():
    scene = Scene(wanted=1).reach(300, 120, PALM, seconds=1)
    scene.cubes = [Cube(2, 300, 120, sure=False, confidence=0.8, is_held=True)]
    scene.wait(1.9).cubes = []
    assert scene.withdraw(3).told == []


@pytest.mark.parametrize("measured", [True, False], ids=["patterned cloth", "plain cloth"])
def test_a_bump_is_no_throw(scene, measured):
    assert scene.shift(55, 30, measured).wait(4).take("4").roll("6").told == ["421", "621"]


@pytest.mark.parametrize("measured", [True, False], ids=["patterned cloth", "plain cloth"])
def test_rest_is_judged_against_the_table_under_a_drifting_camera(measured):
    scene = Scene().roll("421", lie=0.1)
    for _ in range(20):
        scene.shift(6, 2, measured)
    assert scene.told == ["421"] and scene.reports[0].time < scene.time - 0.5


def test_a_die_nudged_by_no_arm_is_no_throw(scene):
    scene.wait(1).cube(4).x -= 36
    assert scene.wait(4).told == ["421"]


def test_dice_lost_in_a_blur_come_back_as_themselves(scene):
    lying, scene.cubes = scene.wait(1).cubes, []
    scene.wait(1).cubes = lying
    assert scene.wait(4).told == ["421"]


def test_a_thrown_die_out_of_sight_is_asked_about_only_after_a_while():
    scene = Scene().roll("42", away=1, lie=6)
    assert scene.told == ["542 missing"] and scene.time - 3.5 < scene.reports[0].time < scene.time - 2.5


def test_a_lone_die_that_rolls_out_of_the_picture_is_asked_about(scene):
    throw = scene.take("4").roll("", away=1, lie=4).reports[-1]
    assert (throw.doubt.name, throw.kept, throw.reason) == ("MISSING", "21", Reason.ROLLED_AWAY)


def test_a_die_slid_out_of_the_picture_is_no_question(scene):
    scene.slide(4, (620, 390)).cubes.remove(scene.cube(4))
    assert scene.wait(5).told == ["421"]


def test_dice_gathered_before_their_question_is_due_are_asked_about_at_once():
    assert Scene().roll("42", away=1).take().roll("653").told == ["542 missing", "653"]


def test_a_die_that_comes_after_the_question_answers_it():
    throws = Scene().roll("42", lie=4).roll("6").reports
    assert [(throw.hand, throw.sure, throw.number) for throw in throws] == [("542", False, 1), ("642", True, 1)]


def test_five_thrown_dice_are_asked_about_when_three_are_wanted():
    (throw,) = Scene().roll("33221", lie=2).reports
    assert (throw.doubt.name, len(throw.values), len(throw.parts)) == ("EXTRA", 3, 5)


def test_when_one_die_is_wanted_the_others_may_lie_anywhere():
    assert Scene("42", wanted=1).roll("6").wait(1).roll("3").told == ["6", "3"]


def test_an_unclear_die_is_asked_about_and_a_better_look_answers():
    scene = Scene().roll("421", lie=2, sure=False, confidence=0.7)
    assert scene.told == ["421 unclear"]
    for cube in scene.cubes:
        cube.sure = True
    assert [(throw.sure, throw.number) for throw in scene.wait(1).reports] == [(False, 1), (True, 1)]


def test_a_doubt_that_clears_at_once_is_never_asked():
    scene = Scene().roll("421", lie=0.3, sure=False, confidence=0.7)
    for cube in scene.cubes:
        cube.sure = True
    assert scene.wait(2).told == ["421"]


def test_a_die_that_is_read_otherwise_before_anyone_touches_it_corrects_the_throw(scene):
    scene.cube(2).value = 3
    assert [(throw.hand, throw.number) for throw in scene.wait(1).reports] == [("421", 1), ("431", 1)]


def test_a_cocked_die_is_asked_about():
    assert Scene().roll("421", lie=2, tipped=30).told == ["421 cocked"]


def test_a_die_that_topples_just_after_the_report_corrects_the_same_throw():
    scene = Scene().roll("421", lie=0.3)
    cube = scene.cube(2)
    cube.value, cube.x = 6, cube.x + 55
    throws = scene.wait(2).reports
    assert [(throw.hand, throw.number) for throw in throws] == [("421", 1), ("641", 1)]
    assert [throw.hand for throw in as_they_stand(throws)] == ["641"]


def test_a_finger_over_a_pip_changes_nothing(scene):
    cube = scene.cube(4)
    cube.value, cube.is_held = 3, True
    scene.reach(cube.x, cube.y + 32, seconds=1)
    cube.value, cube.is_held = 4, False
    assert scene.withdraw(3).told == ["421"]


def test_a_token_that_looks_like_a_die_is_no_extra_die():
    scene = Scene().roll("421", lie=0)
    scene.cubes.append(Cube(1, 560, 330, sure=False, confidence=0.5))
    assert scene.wait(2).take("4").wait(4).roll("6").told == ["421", "621"]


def test_a_die_that_was_overlooked_beside_a_whole_hand_is_no_throw(scene):
    scene.wait(2).cubes.append(Cube(5, 560, 330, stands_out=0.0))
    assert scene.wait(4).take("4").roll("6").told == ["421", "621"]


def test_dice_that_differ_from_the_last_with_nothing_to_explain_it_are_asked_about(scene):
    scene.take("4").wait(4).cubes.append(Cube(5, 560, 330, stands_out=0.0))
    assert scene.wait(4).told == ["421", "521 unseen"] and scene.reports[-1].reason is Reason.UNEXPLAINED


def test_a_throw_that_falls_as_the_last_one_lay_is_a_throw(scene):
    four = scene.cube(4)
    assert scene.take("4").roll("4", at=[(four.x, four.y)]).told == ["421", "421"]


def test_two_throws_a_second_apart_are_two():
    assert Scene().roll("421", lie=0.3).take("4").roll("6", lie=0.3).told == ["421", "621"]


def test_a_throw_carries_the_chance_that_it_was_one(scene):
    rolled, carried = scene.take("4").put_down(6).wait(2).reports
    assert rolled.chance > 0.95 and carried.chance < 0.8


def test_nothing_is_sure_in_a_picture_that_seems_upside_down():
    log = [
        replace(entry, observation=replace(entry.observation, upside_down=True)) for entry in Scene().roll("421").log
    ]
    assert [(throw.hand, throw.sure, throw.reason) for throw in played_back(log)] == [
        ("421", False, Reason.UPSIDE_DOWN)
    ]


def test_after_lost_frames_it_asks_about_dice_that_lie_differently(scene):
    assert scene.wait(1).lose_frames("621").told == ["421", "621 unseen"]


def test_lost_frames_alone_are_no_question(scene):
    assert scene.lose_frames("421").wait(3).told == ["421"]


def test_two_faces_that_lie_as_one_piece_are_asked_about_unless_they_rolled_apart():
    flush = [(300, 120), (332, 120)]
    scene = Scene(wanted=2).reach(316, 120, PALM, seconds=1)
    scene.cubes = [Cube(6, *flush[0]), Cube(5, *flush[1])]
    assert scene.withdraw(2).told == ["65 unseen"]
    assert Scene(wanted=2).roll("65", at=flush).told == ["65"]


def test_a_throw_still_settling_when_the_footage_ends_is_reported():
    assert Scene().roll("421", lie=0.1).told == ["421"]


def test_nothing_is_reported_while_no_dice_are_wanted():
    scene = Scene(wanted=0).roll("421")
    scene.wanted = 3
    assert scene.wait(2).take("4").roll("6").told == ["621"]


def test_the_side_is_the_throwers_and_not_the_gatherers(scene):
    scene.take().wait(1).side = 270
    assert scene.roll("653").reports[-1].side == 270


def test_it_tells_what_is_going_on_and_why_it_last_decided():
    scene, follower, told = Scene().roll("42").roll("1").slide(1, (560, 120), seen=False), Follower(), []
    for entry in scene.log:
        follower.follow(entry.observation, entry.wanted)
        told.append((follower.activity, follower.reason))
    activities = [Activity.EMPTY, Activity.ROLLING, Activity.WAITING, Activity.STILL, Activity.ARM]
    assert list(dict.fromkeys(activity for activity, _ in told)) == activities
    assert list(dict.fromkeys(reason for _, reason in told)) == [None, Reason.ROLLED, Reason.SLID]


def test_a_die_that_comes_in_the_second_frame_is_a_throw():
    scene = Scene()
    scene.frame(cut=True).cubes = [Cube(4, 200, 100), Cube(2, 300, 100), Cube(1, 400, 100)]
    assert scene.wait(1).told == ["421"]


def test_the_same_faces_elsewhere_after_leaving_untouched_are_a_throw(scene):
    scene.wait(1).cubes = []
    scene.wait(0.6).cubes = [Cube(4, 100, 300), Cube(2, 200, 300), Cube(1, 300, 300)]
    assert [(throw.hand, throw.reason) for throw in scene.wait(1).reports[1:] if throw.sure] == [
        ("421", Reason.APPEARED)
    ]


def test_dice_that_appear_one_by_one_and_never_move_are_only_offered():
    scene = Scene()
    for place, value in enumerate((4, 2, 1)):
        scene.wait(0.8).cubes.append(Cube(value, 200 + 100 * place, 100))
    assert scene.wait(3).told == ["421 moved"]


def test_a_die_that_spins_in_its_place_is_waited_for():
    scene = Scene(wanted=1).roll("4", lie=0)
    (cube,) = scene.cubes
    for step in range(40):
        cube.value, cube.lean = step % 5 + 1, ((0.6, -0.5), (-0.5, 0.4))[step % 2]
        scene.frame()
    cube.value, cube.lean = 6, (0.0, -0.2)
    assert scene.wait(1).told == ["6"]


@pytest.mark.parametrize("looks", [{"sure": False, "confidence": 0.6}, {"stands_out": 0.0}])
def test_something_that_flickers_about_holds_up_no_throw(looks):
    scene, flicker = Scene().roll("421", lie=0), Cube(1, 560, 330, **looks)
    scene.cubes.append(flicker)
    for step in range(60):
        flicker.x += (-1) ** step * 20
        scene.frame()
    assert scene.told == ["421"] and scene.reports[0].time < scene.time - 1


def test_a_die_carried_into_place_with_another_face_is_only_offered(scene):
    scene.take("4").cubes.append(Cube(6, 560, 390))
    assert scene.slide(6, (520, 200)).told == ["421", "621 moved"]


def test_a_lone_die_carried_onto_an_empty_table_is_nothing():
    scene = Scene()
    scene.cubes.append(Cube(6, 560, 390))
    assert scene.slide(6, (520, 200)).wait(5).told == []


def test_two_dice_from_a_cup_that_lie_apart_are_no_domino():
    assert Scene(wanted=2).cup("65").told == ["65"]


def test_a_rethrow_with_a_die_unaccounted_for_is_asked_about():
    assert Scene().roll("42", away=1, lie=4).take("2").take("4").roll("6", lie=4).told[1:] == ["642 missing"]


def test_dice_set_aside_are_no_help_when_more_left_with_the_last_reach_than_were_thrown():
    scene = Scene().roll("6421", lie=2).take("21").take("64").roll("5", lie=4)
    assert scene.told[1:] == ["521 missing"]


def test_dice_seen_to_roll_just_after_lost_frames_need_no_question(scene):
    scene.take().time += 2
    assert scene.frame(lost=True).roll("653").told == ["421", "653"]
    assert [throw.follows_gap for throw in scene.take().roll("542").reports] == [False, True, False]


def test_the_same_face_elsewhere_after_lost_frames_is_asked_about(scene):
    scene.take("4").wait(0.2)
    assert scene.lose_frames("421").told == ["421", "421 unseen"]


def test_dice_are_remembered_where_no_arm_can_be_seen(scene):
    scene.take("21").take("4").wait(7).cubes.append(Cube(6, 300, 300))
    assert [(throw.hand, throw.side, throw.sure) for throw in scene.wait(1).reports[1:]] == [("621", None, True)]


def test_a_die_that_rolls_by_while_the_whole_hand_lies_there_is_no_question(scene):
    assert scene.wait(1).roll("", away=1, lie=5).told == ["421"]


def test_a_correction_is_reported_even_though_its_throw_ended_the_game():
    scene = Scene().roll("421", lie=0.3)
    scene.wanted, scene.cube(2).value = 0, 3
    assert scene.wait(1).told == ["421", "431"]


def test_a_die_that_comes_long_after_the_hand_was_gathered_corrects_nothing():
    throws = Scene().roll("421", lie=0.3).take("4").roll("6").reports
    assert [(throw.hand, throw.number) for throw in throws] == [("421", 1), ("621", 2)]


def test_a_question_that_is_not_yet_due_is_asked_when_the_footage_ends():
    assert Scene().roll("42", away=1).reach(300, 120, 6).told == ["542 missing"]


def test_an_idle_table_leaves_nothing_to_pile_up(scene):
    for step in range(60):
        scene.cubes[3:] = [Cube(1, 60 + step % 12 * 45, 260 + step // 12 * 25, sure=False, confidence=0.5)]
        scene.wait(0.5)
    follower = Follower()
    for entry in scene.log:
        follower.follow(entry.observation, entry.wanted)
    assert len(follower._ledger.spare) < 20 and len(follower.tracker.tracks) < 20


def test_a_die_that_comes_to_rest_and_cannot_be_read_at_all_is_asked_about(scene):
    *_, throw = scene.take("4").roll("6", lie=4, sure=False, confidence=0.3).reports
    assert (throw.number, throw.kept, throw.sure) == (2, "21", False)


def test_a_die_slid_under_the_throwing_arm_is_not_also_remembered_as_set_aside(scene):
    two = scene.cube(2)
    scene.reach(two.x, two.y).cubes.remove(two)
    scene.reach(300, 240, seconds=0.15)
    for value in "41":
        cube = scene.cube(value)
        scene.reach(cube.x, cube.y).cubes.remove(cube)
    scene.reach(480, 200, PALM, 1.0).cubes += [Cube(2, 470, 190), Cube(6, 520, 230)]
    assert [throw.sure for throw in scene.withdraw(4).reports] == [True, False]


def test_a_white_die_on_a_white_cloth_is_thrown_like_any_other():
    scene = Scene().reach(320, 200, PALM, 1.0)
    scene.cubes = [Cube(value, 230 + 30 * value, 200 + 20 * value, stands_out=0.3) for value in (4, 3, 1)]
    assert scene.withdraw(1).told == ["431"]


def test_no_die_has_rolled_away_while_all_lay_in_view(scene):
    assert scene.roll("", away=1, lie=2.2).take("4").wait(2).told == ["421"]


def test_a_kept_die_that_reads_otherwise_beside_a_finger_is_waited_for(scene):
    ace = scene.take("42").cube(1)
    scene.reach(ace.x, ace.y)
    ace.value, ace.sure, ace.is_held = 5, False, True
    scene.cubes += [Cube(6, 100, 60), Cube(3, 560, 60)]
    scene.wait(0.5)
    ace.sure, ace.is_held, ace.looks = True, False, 0
    assert [throw.hand for throw in scene.withdraw(2).reports] == ["421", "653"]


def test_a_die_that_is_knocked_before_its_fellows_land_is_part_of_one_throw():
    scene = Scene(wanted=2).roll("3", lie=1.2)
    scene.cubes = []
    assert scene.wait(0.4).roll("22").told == ["22"]


def test_a_spot_in_the_cloth_does_not_stand_in_for_a_die_that_has_gone(scene):
    four = scene.cube(4)
    scene.reach(four.x, four.y).cubes.remove(four)
    scene.cubes.append(Cube(4, four.x, four.y, sure=False, confidence=0.02, stands_out=0.0))
    assert scene.withdraw(1).take("2").roll("65").told == ["421", "651"]


def test_a_die_that_lands_on_a_spot_in_the_cloth_is_seen(scene):
    scene.take("4").cubes.append(spot := Cube(1, 520, 260, sure=False, confidence=0.02, stands_out=0.0))
    scene.wait(4).cubes.remove(spot)
    assert scene.roll("6", at=[(520, 260)]).told == ["421", "621"]


def test_three_dice_that_roll_beside_one_of_the_last_hand_are_the_new_hand(scene):
    assert scene.take("21").roll("653").told == ["421", "653"]


def test_kept_dice_are_not_vouched_for_if_more_were_seen_rolling_than_lie_there(scene):
    assert [throw.sure for throw in scene.take("1").take("42").roll("65", away=1, lie=4).reports] == [True, False]


def test_a_throw_that_awaits_a_die_is_told_when_frames_are_lost():
    assert Scene().roll("42", away=1).lose_frames("653").told == ["542 missing", "653 unseen"]


def test_a_blurred_throw_that_falls_as_the_last_one_lay_is_a_throw(scene):
    four = scene.cube(4)
    scene.take("4").reach(320, 370).withdraw(0)
    for short in (110, 70, 35):
        scene.cubes.append(Cube(3, four.x, four.y + short, sure=False, confidence=0.6, lean=ON_EDGE))
        scene.frame().cubes.pop()
    scene.cubes.append(Cube(4, four.x, four.y))
    assert scene.wait(1).told == ["421", "421"]


def test_a_lone_die_that_is_hard_to_read_is_asked_about_while_the_last_still_lies_there():
    scene = Scene(wanted=1).roll("5", lie=2).roll("4", lie=2, sure=False, confidence=0.8)
    assert scene.told == ["5", "4 unclear"]


def test_dice_that_wait_under_an_arm_are_not_mixed_with_the_next_throw():
    scene = Scene().roll("42", away=1, lie=1.5).reach(250, 120, PALM, seconds=1)
    scene.cubes = [Cube(value, 420 + 50 * place, 300) for place, value in enumerate((6, 5, 3))]
    assert scene.wait(0.5).withdraw(2).told == ["542 missing", "653"]


def test_a_kept_die_that_goes_on_showing_another_face_is_asked_about(scene):
    cube = scene.take("4").cube(2)
    cube.value, cube.sure, cube.confidence = 5, False, 0.4
    assert scene.roll("6", lie=2).told == ["421", "621 unclear"]
