"""Mending what happened: what each claim does to the scoresheet."""

from dataclasses import dataclass, replace
from typing import Any

from ..errors import N_, IllegalMoveError, StaleError
from ..rules.moves import EXTRA_THROW, STAND, STOP, TieGoesTo, TurnOf, is_throw, read_move
from ..rules.play import after
from . import contradictions, dealing
from .corrections import corrected, kept, with_dice
from .events import Said, Tapped
from .keeping import minding_old_corrections
from .lines import (
    CORRECTION,
    HAND,
    Line,
    Lines,
    closed,
    closed_from,
    is_inferred,
    is_overruling,
    line_for,
    replacing,
    saying,
    struck,
)
from .redealing import LOOKS_BACK, dealt_anew
from .scoresheet import CHANGED_MEANWHILE, Scoresheet
from .taps import TIE_COMES_FIRST, with_tap

NOT_A_THROW = N_("That move is not a throw.")
AS_IT_STANDS = N_("That is how the game stands already.")
THE_END = ""
"""What a missed throw comes before, if it was the last."""


def mended(sheet: Scoresheet, said: Said, new_id: str) -> Lines:
    if isinstance(said.about, int):
        is_the_end = said.claim == "missed" and said.about == len(sheet.places)
        said = replace(said, about=THE_END if is_the_end else sheet.lines[sheet.place_of(said.about)].id)
    if said.claim == "misread":
        return corrected(sheet, said)
    if said.about and not said.is_an_answer:
        sheet = _with_earlier_rounds_settled(sheet, sheet.place_of(said.about))
    lines = minding_old_corrections(sheet, lambda sheet: getattr(_Mend(sheet, said, new_id), said.claim)())
    if list(lines) == list(sheet.lines) and said.claim != "agreed":
        raise StaleError(AS_IT_STANDS)
    return lines


def _with_earlier_rounds_settled(sheet: Scoresheet, place: int) -> Scoresheet:
    """Keep the referee from rewriting paid rounds to suit a mend. Only the last one's final turn may still go on."""
    earlier = (at for at in reversed(range(place)) if sheet.states[at].round < sheet.states[place].round)
    stop = next((at for at in earlier if is_throw(sheet.lines[at].move) and not sheet.lines[at].void), 0)
    # Lines before the referee's window are settled already, and changing them would replay the whole game.
    start = dealing.window_start(sheet.lines[:stop])
    return sheet.with_lines([*sheet.lines[:start], *closed(sheet.lines[start:stop]), *sheet.lines[stop:]])


def throw_to_hand_on(sheet: Scoresheet) -> int | None:
    """Find the place of the last move, if it is a throw that the next player could have made."""
    place = next((place for place in reversed(sheet.places) if not is_inferred(sheet.lines[place])), None)
    if place is None or not (is_throw(sheet.lines[place].move) and sheet.states[place].may_stand):
        return None
    return place if after(sheet.states[place], STAND).dice_to_throw == len(sheet.lines[place].move) else None


def last_throws_allowed(sheet: Scoresheet) -> dict[str, int]:
    """Find those of the last two throws that ended a turn because it had no more, by their players."""
    throws = [place for place in sheet.places[-LOOKS_BACK:] if is_throw(sheet.lines[place].move)][-2:]
    last = (place for place in throws if not (sheet.states[place].contest or sheet.states[place + 1].turn))
    return {sheet.lines[place].by or "": place for place in last if sheet.held_up_at is None}


@dataclass(frozen=True)
class _Mend:
    """Each public method is named for a claim, and returns the lines after it."""

    sheet: Scoresheet
    said: Said
    new_id: str

    def dice(self) -> Lines:
        """The throw showed these dice."""
        place = self._throw()
        line = with_dice(self.sheet.lines[place], self._dice_given())
        lines = replacing(self.sheet.lines, place, line)
        if line.open or self.sheet.lines[place].void:
            return self._counting(lines, place)
        after(self.sheet.states[place], str(line.move))
        return kept(self.sheet, lines, place)

    def a_throw(self) -> Lines:
        """It was a throw."""
        return self._told()

    def by(self) -> Lines:
        """It was that player's throw. If that contradicts something else that was said, the table is asked."""
        player = self._player()
        # No throw is invented to make a mend legal. An answer picks among hypotheses, which may have an unseen one.
        then = self.sheet.with_lines(self._told(player=player, follows_unseen=self.said.is_an_answer))
        place = then.place_of(self.said.about)
        if contradictions.is_broken(then, place) and not contradictions.contradicted_by(then, place):
            raise IllegalMoveError(
                N_("%(name)s had no throw left there. Is a throw before it missing, or one too many?"),
                name=player,
            )
        return then.lines

    def new_turn(self) -> Lines:
        """The throw began a turn."""
        return self._told(starts_turn=True)

    def same_turn(self) -> Lines:
        """The throw was in the same turn as the one before."""
        return self._told(starts_turn=False)

    def none_missed(self) -> Lines:
        """No throw was missed just before it."""
        return self._told(follows_unseen=False)

    def missed(self) -> Lines:
        """A throw was made before that line, and not counted."""
        lines = self.sheet.lines
        place = len(lines) if self.said.about == THE_END else self.sheet.place_of(self.said.about)
        # A stand that did not fit there was most likely made on the missed throw.
        while place and (last := lines[place - 1]).move == STAND and last.void and not last.struck:
            place -= 1
        line = line_for(self.sheet.states[place], self._dice_given(), HAND, self.new_id)
        # Among the camera's throws it is one of them, and a stand beside it can be inferred.
        if any(other.open and other.seen for other in lines[max(0, place - 2) : place + 2]):
            line = saying(replace(line, open=True), dice=True)
        return self._counting([*lines[:place], line, *lines[place:]], place)

    def not_a_throw(self) -> Lines:
        """The move never happened."""
        place = self.sheet.place_of(self.said.about)
        if (line := self.sheet.lines[place]).struck:
            raise StaleError(CHANGED_MEANWHILE)
        if line.via == CORRECTION:
            raise IllegalMoveError(N_("That move makes up for a correction: change that throw back instead."))
        return self._dealt(replacing(self.sheet.lines, place, struck(line)), place)

    def no_stand(self) -> Lines:
        """The stand never happened."""
        sheet, place = self.sheet, self.sheet.place_of(self.said.about)
        if sheet.lines[place].move not in (STAND, STOP):
            raise IllegalMoveError(N_("That move is not a stand."))
        # Whoever says this has agreed that the throw before it was that player's.
        lines = [*closed_from(sheet.lines[:place], max(0, place - 1)), *sheet.lines[place:]]
        return replace(self, sheet=sheet.with_lines(lines)).not_a_throw()

    def stood_after(self) -> Lines:
        """The player stood after that throw."""
        place = self._throw()
        line, state, follows = self.sheet.lines[place], self.sheet.states[place + 1], self.sheet.move_after(place)
        if line.void:
            raise IllegalMoveError(NOT_A_THROW)
        if follows and follows.move in (STAND, STOP) and not is_inferred(follows):
            raise IllegalMoveError(N_("That player has already stood there."))
        if not state.turn:
            raise IllegalMoveError(N_("That throw already ended its turn."))
        earlier = closed_from(self.sheet.lines[: place + 1], place + 1)
        stand = line_for(state, STAND if state.may_stand else STOP, HAND, self.new_id)
        # The stand binds the referee to this player. Only what follows is dealt anew.
        return self._dealt([*earlier, stand, *self.sheet.lines[place + 1 :]], place + 2)

    def next_player(self) -> Lines:
        """The last throw was the next player's: whoever was in turn had stood."""
        if (place := throw_to_hand_on(self.sheet)) is None:
            raise IllegalMoveError(N_("The last move cannot have been the next player's throw."))
        line, stand = self.sheet.lines[place], line_for(self.sheet.states[place], STAND, HAND, self.new_id)
        line = saying(line, player=None, starts_turn=None) if line.open or line.said.throw else line
        return self._dealt(replacing(self.sheet.lines, place, stand, line), place + 1)

    def turn(self) -> Lines:
        """It is that player's turn now. The referee may find that it already was, and otherwise the table overrules."""
        state = self.sheet.state
        move = TurnOf(state.setup.seat(self.said.player))
        if move.seat == state.seat_to_play and not self.said.is_an_answer:
            raise StaleError(AS_IT_STANDS)
        line = line_for(state, move, HAND, self.new_id)
        if self.sheet.held_up_at is not None or not dealing.is_refereed(self.sheet.lines):
            return with_tap(self.sheet, Tapped(line.move), self.new_id)
        lines = [*closed_from(self.sheet.lines, len(self.sheet.lines)), line]
        return self._checked(dealt_anew(self.sheet, lines, len(lines), self.said.is_an_answer, is_silent=False), line)

    def one_more(self) -> Lines:
        """The table let that player make one throw too many. If a throw has followed their turn, that is the one."""
        player = self._player()
        if (place := last_throws_allowed(self.sheet).get(player)) is None:
            raise IllegalMoveError(N_("%(name)s has not just run out of throws."), name=player)
        earlier, (last, *later) = closed_from(self.sheet.lines[:place], place), self.sheet.lines[place:]
        later = [
            saying(line, player=player, starts_turn=False) if line.open and not line.void else line
            for line in later
            if not is_inferred(line)
        ]
        extra = line_for(self.sheet.states[place], EXTRA_THROW, HAND, self.new_id)
        return dealt_anew(self.sheet, [*earlier, extra, *closed([last]), *later], place + 2, is_silent=False)

    def tie_went_to(self) -> Lines:
        """That player got the place in a tie that nobody threw off."""
        place = self.sheet.place_of(self.said.about)
        state = self.sheet.states[place]
        line = line_for(state, TieGoesTo(state.setup.seat(self.said.player)), HAND, self.new_id)
        earlier = closed_from(self.sheet.lines[:place], place)
        return self._checked(self._dealt([*earlier, line, *self.sheet.lines[place + 1 :]], place + 1), line)

    def round_again(self) -> Lines:
        """The round is played again: its throws are struck out, and all play since."""
        sheet = self.sheet
        throws = (place for place in sheet.places if is_throw(sheet.lines[place].move))
        if (place := next((place for place in throws if sheet.states[place].round == self.said.round), None)) is None:
            raise IllegalMoveError(N_("Nothing has been thrown in that round."))
        later = [
            line
            if any(map(line.is_about, ("tokens", "holds", "join", "leave", "swap", "seats", "rule")))
            else struck(line)
            for line in sheet.lines[place:]
            if not (is_inferred(line) or is_overruling(line))
        ]
        return dealt_anew(sheet, [*closed(sheet.lines[:place]), *later], place, is_silent=False)

    def mistaken(self) -> Lines:
        """What was said or tapped there is taken back, since it contradicts something else."""
        place = self.sheet.place_of(self.said.about)
        return self._dealt(contradictions.retracted(self.sheet.lines, place) or self.sheet.lines, place)

    def agreed(self) -> Lines:
        """The game is as it stands."""
        return closed(self.sheet.lines)

    def _player(self) -> str:
        setup = self.sheet.state.setup
        return setup.players[setup.seat(self.said.player)]

    def _throw(self) -> int:
        place = self.sheet.place_of(self.said.about)
        if not is_throw(self.sheet.lines[place].move):
            raise IllegalMoveError(NOT_A_THROW)
        return place

    def _dice_given(self) -> str:
        if not is_throw(move := read_move(self.sheet.state.setup, self.said.move)):
            raise IllegalMoveError(NOT_A_THROW)
        return str(move)

    def _told(self, **claims: Any) -> Lines:
        place = self._throw()
        line = self.sheet.lines[place]
        line = replace(line, open=False) if is_inferred(line) else line
        return self._counting(replacing(self.sheet.lines, place, saying(line, **claims)), place)

    def _dealt(self, lines: Lines, place: int) -> Lines:
        return dealt_anew(self.sheet, lines, place, self.said.is_an_answer)

    def _counting(self, lines: Lines, place: int) -> Lines:
        if self.sheet.held_up_at is not None and place >= self.sheet.held_up_at:
            raise IllegalMoveError(TIE_COMES_FIRST)
        return self._checked(self._dealt(lines, place), lines[place])

    def _checked(self, dealt: Lines, line: Line) -> Lines:
        """Refuse the mend, in the rules' own words, unless that line then counts."""
        then = self.sheet.with_lines(dealt)
        if then.lines[place := then.place_of(line.id)].void:
            after(then.states[place], read_move(then.state.setup, line.move))
            raise IllegalMoveError(N_("That does not fit the moves before it."))
        return dealt
