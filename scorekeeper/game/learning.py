"""What a game has shown of its table: the habits, and where people sit."""

from collections import defaultdict
from typing import cast

from ..errors import N_
from ..referee.habits import Habit, Habits
from ..referee.seats import degrees_apart
from ..referee.throws import FIDDLING
from ..rules.moves import NewRule, Swap, other_number_of_dice, write_move
from . import contract
from .scoresheet import Scoresheet

LINES_LEARNED_FROM = 200
ARMS_REMEMBERED = 9
ARMS_THAT_A_GIVEN_SIDE_IS_WORTH = 2
SUGGESTIONS = {
    Habit.BEST_LEADS: (NewRule("who_leads", "best"), N_("At this table the best hand leads. Make that the rule?")),
    Habit.NEXT_LEADS: (NewRule("who_leads", "next"), N_("At this table the lead goes round. Make that the rule?")),
    Habit.STOPS_EARLY: (
        NewRule("followers", "at_most"),
        N_("At this table people stop sooner than the leader. Make that the rule?"),
    ),
}
OTHER_DICE = {
    Habit.OTHER_TIE_DICE: (
        "tie_dice",
        N_("This table throws ties off with another number of dice. Make that the rule?"),
    ),
    Habit.OTHER_OPENING_DICE: (
        "opening_dice",
        N_("This table throws for the start with another number of dice. Make that the rule?"),
    ),
}


def _latest(sheet: Scoresheet) -> range:
    return range(len(sheet.lines))[-LINES_LEARNED_FROM:]


def habits_shown(sheet: Scoresheet) -> Habits:
    habits = sheet.prior.habits
    for place in _latest(sheet):
        if not (line := sheet.lines[place]).void:
            habits = habits.after(sheet.states[place], sheet.move_at(place))
        elif line.dropped_as == FIDDLING and not (place and sheet.lines[place - 1].void):
            habits = habits.having_seen(Habit.FIDDLES, is_done=True)
    return habits


def suggestion(sheet: Scoresheet) -> contract.Suggestion | None:
    """Offer a plain habit as a house rule, unless the table has spoken of that rule in this game."""
    state, habits = sheet.state, habits_shown(sheet)
    if state.phase == "over" or sheet.held_up_at is not None:
        return None
    house = state.setup.house
    other_dice = {
        habit: (NewRule(rule, other_number_of_dice(getattr(house, rule))), text)
        for habit, (rule, text) in OTHER_DICE.items()
    }
    for habit, (move, text) in (SUGGESTIONS | other_dice).items():
        as_it_is = NewRule(move.rule, getattr(house, move.rule))
        if habits.is_plain(habit) and move != as_it_is and move.rule not in _rules_spoken_of(sheet):
            yes, no = (cast(contract.Written, write_move(state.setup, one)) for one in (move, as_it_is))
            return {"text": text, "yes": yes, "no": no}
    return None


def _rules_spoken_of(sheet: Scoresheet) -> list[object]:
    return [line.move.get("rule") for line in sheet.moves if isinstance(line.move, dict)]


def sides_shown(sheet: Scoresheet) -> dict[str, float]:
    """Say where each player sits: the most central of their latest arms, or else where they were said to."""
    names, arms = sheet.state.setup.players, defaultdict[str, list[float]](list)
    for name, side in zip(names, sheet.prior.sides, strict=False):
        arms[name] = [] if side is None else [side] * ARMS_THAT_A_GIVEN_SIDE_IS_WORTH
    for place in _latest(sheet):
        line = sheet.lines[place]
        if line.by and line.seen and line.seen.side is not None:
            arms[line.thrown_by or line.by].append(line.seen.side)
        elif not line.void and isinstance(move := sheet.move_at(place), Swap):
            one, other = names[move.seat], names[move.other]
            arms[one], arms[other] = arms[other], arms[one]
    return {name: round(_most_central(arms[name][-ARMS_REMEMBERED:])) for name in names if arms[name]}


def _most_central(sides: list[float]) -> float:
    return min(sides, key=lambda side: sum(degrees_apart(side, other) for other in sides))
