"""What the table is told of a move or a notice, in its own words. The page fills the blanks and translates."""

from ..errors import N_, IllegalMoveError
from ..rules import State
from ..rules.moves import (
    DICE_WORDS,
    EXTRA_THROW,
    PLAY_ON,
    STAND,
    STOP,
    Join,
    Leave,
    LeaveAndPay,
    Move,
    NewRule,
    Opens,
    Recount,
    Result,
    Seating,
    Skip,
    Swap,
    TakeOver,
    TieGoesTo,
    TurnOf,
    is_throw,
    read_move,
)
from ..rules.overruling import is_for_the_best
from .contract import Sentence
from .lines import Line

NOTICES = {
    "stood": N_("%(name)s stood."),
    "whose": N_("That was %(name)s’s throw: %(dice)s."),
    "dropped": N_("%(dice)s was not counted: it does not fit the play."),
    "dice": N_("%(name)s’s throw is now taken for %(dice)s."),
    "threw_again": N_("%(name)s had not stood after all."),
    "unseen": N_("The camera missed a throw by %(name)s."),
    "kept_stand": N_("That stand does not fit here. It is kept in the round log, in case a throw is missing."),
    "fiddling": N_("%(dice)s was not counted: someone seems to be only playing with the dice."),
    "cocked": N_("A die of %(dice)s was cocked and thrown again, which counts as one throw."),
    "for_a_friend": N_("%(other)s threw for %(name)s."),
}
RULES = {
    NewRule("who_leads", "rules"): N_("The rules say who leads."),
    NewRule("who_leads", "best"): N_("The best hand leads from now on."),
    NewRule("who_leads", "next"): N_("The lead goes round the table from now on."),
    NewRule("followers", "exactly"): N_("Everyone throws as often as the leader."),
    NewRule("followers", "at_most"): N_("Everyone may stop sooner than the leader."),
    NewRule("followers", "free"): N_("Everyone may stop when they like."),
    NewRule("play_goes", "clockwise"): N_("Play goes clockwise."),
    NewRule("play_goes", "anticlockwise"): N_("Play goes anticlockwise."),
    NewRule("opening_dice", 1): N_("The opening is thrown with one die."),
    NewRule("opening_dice", 3): N_("The opening is thrown with three dice."),
    NewRule("tie_dice", 1): N_("Ties are thrown off with one die."),
    NewRule("tie_dice", 3): N_("Ties are thrown off with three dice."),
}
_WORDS = {
    STAND: N_("%(name)s stood."),
    STOP: N_("%(name)s stopped early."),
    EXTRA_THROW: N_("%(name)s gets one throw more."),
    PLAY_ON: N_("The table plays on for places."),
    DICE_WORDS[1]: N_("This is thrown with one die."),
    DICE_WORDS[3]: N_("This is thrown with three dice."),
}
_ABOUT_A_PLAYER = {
    Leave: N_("%(name)s has left the game."),
    LeaveAndPay: N_("%(name)s has left the game, and pays for the tokens held."),
    Skip: N_("%(name)s sits this round out."),
    Opens: N_("%(name)s throws first to see who starts."),
}


def sentence(text: str, **values: str | None) -> Sentence:
    return {"text": text, "values": {blank: value or "…" for blank, value in values.items()}}


def line_in_words(line: Line, state: State) -> Sentence | None:
    """Say what a line does in the state before it. Plain throws and tokens moved by hand need no words."""
    if not is_throw(line.move):
        try:
            return _move_in_words(state, read_move(state.setup, line.move))
        except IllegalMoveError:
            return sentence(N_("This move names a player who is not at the table."))
    if line.void:
        return sentence(NOTICES[line.dropped_as], name=state.to_play, dice=str(line.move)) if line.dropped_as else None
    return sentence(NOTICES["for_a_friend"], name=line.by, other=line.thrown_by) if line.thrown_by else None


def _move_in_words(state: State, move: Move) -> Sentence | None:
    names = state.setup.players
    match move:
        case str() if move in _WORDS:
            return sentence(_WORDS[move], name=state.to_play)
        case TurnOf(seat):
            return sentence(_whose_turn(state, seat), name=names[seat], other=state.to_play)
        case Leave(seat) | Skip(seat) | Opens(seat):
            return sentence(_ABOUT_A_PLAYER[type(move)], name=names[seat])
        case TieGoesTo(seat):
            is_lost = state.round and state.contest and not is_for_the_best(state, state.contest)
            return sentence(
                N_("%(name)s loses the tie.") if is_lost else N_("%(name)s wins the tie."), name=names[seat]
            )
        case Recount(held):
            counts = ", ".join(f"{names[seat]} {count}" for seat, count in held)
            return sentence(N_("The table has counted the tokens: %(counts)s."), counts=counts)
        case Result():
            return sentence(N_("Only the result of this game was entered."))
        case TakeOver(name, _, old):
            return sentence(N_("%(name)s has taken over from %(other)s."), name=name, other=names[old])
        case Join(name) if not state.may_be_joined:
            return sentence(N_("%(name)s plays from the next round."), name=name)
        case Join(name):
            return sentence(N_("%(name)s has joined the game."), name=name)
        case Swap(seat, other):
            return sentence(N_("%(name)s and %(other)s have swapped seats."), name=names[seat], other=names[other])
        case Seating(seats):
            return sentence(N_("Clockwise, the seats are: %(seats)s."), seats=", ".join(names[seat] for seat in seats))
        case NewRule(rule, choice):
            is_new = choice != getattr(state.setup.house, rule)
            return sentence(RULES[move] if is_new else N_("The house rules stay as they are."))
    return None


def _whose_turn(state: State, seat: int) -> str:
    if state.phase == "opening":
        return N_("%(name)s starts, with no throw for it.")
    if seat == state.seat_to_play or state.turn:
        return N_("The turn goes to %(name)s.")
    if not state.is_between_rounds:
        return N_("%(name)s plays before %(other)s.")
    if state.last and any(payment.target == state.seat_to_play for payment in state.last.payments):
        return N_("%(name)s leads, though %(other)s took.")
    return N_("%(name)s leads instead of %(other)s.")
