"""Mending what happened. The later throws keep their order, and are dealt out again by the rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ..errors import N_, IllegalMoveError, StaleError
from ..rules.moves import PLAY_ON, STAND, is_throw, read_move
from ..rules.play import after
from ..store import Entry
from .lines import (
    CORRECTION,
    DICE,
    FOLLOWS_UNSEEN,
    HAND,
    PLAYER,
    REFEREE,
    Lines,
    closed,
    guessed,
    is_a_join,
    is_inferred,
    is_unseen,
    left_over,
    line_for,
    replacing,
    saying,
    struck,
    thrown_after,
    with_last_stand_closed,
)
from .making_good import made_good
from .running import Named, RunningGame, new_id

LOOKS_BACK = 10  # lines, for a stand that was forgotten or never made
NOT_A_THROW = N_("That move is not a throw.")


@dataclass(frozen=True)
class Mending:
    """Each method returns the game's lines after that mend."""

    game: RunningGame
    infers: bool = True
    may_drop: bool = False
    may_guess: bool = False
    """Whether the referee may then drop other throws, or reckon with unseen ones. A mend does what it says."""

    def _dealt(self, lines: Lines, place: int, silent: bool = True) -> Lines:
        lines, seconds = lines if self.infers else closed(lines), self.game.silent_seconds if silent else 0.0
        dealt = self.game.dealer.dealt(lines, seconds, place)
        has_dropped = not self.may_drop and any(line.open for line in left_over(lines, dealt))
        has_guessed = not self.may_guess and guessed(lines, dealt)
        return self.game.dealer.dealt(self._pinned(lines), seconds, place) if has_dropped or has_guessed else dealt

    def _pinned(self, lines: Lines) -> Lines:
        after_a_guess = {thrown_after(line) for line in lines if is_unseen(line)}

        def pinned(line: Entry) -> Entry:
            may_follow_unseen = self.may_guess or line.id in after_a_guess
            return saying(line) if may_follow_unseen else saying(line, **{FOLLOWS_UNSEEN: False})

        return [pinned(line) if line.open and not (line.void or is_inferred(line)) else line for line in lines]

    def _done(self, lines: Lines, place: int) -> Lines:
        dealt = self._dealt(lines, place)
        for join in filter(is_a_join, left_over(lines, dealt)):
            dealt = self._seated_anew(dealt, join, place)
        return made_good(self.game, dealt)

    def _seated_anew(self, lines: Lines, join: Entry, anew_from: int) -> Lines:
        """A latecomer who no longer comes between two rounds does so at the nearest break."""
        at, game = next(at for at, line in enumerate(lines) if line.id == join.id), self.game.trying(lines)
        places = range(anew_from, len(lines) + 1)
        breaks = [place for place in places if game.states[game.index_at(place)].may_be_joined]
        if not breaks:
            return lines
        place = min(breaks, key=lambda place: abs(place - at))
        before, later = ([line for line in part if line.id != join.id] for part in (lines[:place], lines[place:]))
        return self._dealt([*with_last_stand_closed(before), join, *later], anew_from)

    def _counting(self, lines: Lines, place: int) -> Lines:
        """Refused, in the rules' own words, unless the line at that place then counts."""
        done, line = self._done(lines, place), lines[place]
        if any(other.id == line.id and other.void for other in done):
            after(self.game.states[self.game.index_at(place)], read_move(self.game.state.setup, line.move))
            raise IllegalMoveError(N_("That does not fit the moves before it."))
        return done

    def _throw_at(self, named: Named) -> int:
        place = self.game.place_of(named)
        if not is_throw(self.game.lines[place].move):
            raise IllegalMoveError(NOT_A_THROW)
        return place

    def missed(self, written: object, before: Named) -> Lines:
        game = self.game
        place = len(game.lines) if before == len(game.moves) else game.place_of(before)
        move = read_move(game.state.setup, written)
        if not is_throw(move):
            raise IllegalMoveError(NOT_A_THROW)
        line = line_for(game.states[game.index_at(place)], move, HAND, new_id())
        # Among the camera's throws it is one of them, and a stand beside it can be inferred.
        if any(other.open for other in game.lines[max(0, place - 1) : place + 1]):
            line = saying(replace(line, open=True), **{DICE: True})
        return self._counting([*game.lines[:place], line, *game.lines[place:]], place)

    def not_a_throw(self, named: Named) -> Lines:
        place = self.game.place_of(named)
        if (line := self.game.lines[place]).struck:
            raise StaleError(N_("That move has been changed in the meantime."))
        if line.via == CORRECTION:
            raise IllegalMoveError(N_("Those tokens make up for a correction: change that throw back instead."))
        return self._done(replacing(self.game.lines, place, struck(line)), place)

    def no_stand(self, named: Named) -> Lines:
        if self.game.lines[self.game.place_of(named)].move != STAND:
            raise IllegalMoveError(N_("That move is not a stand."))
        return self.not_a_throw(named)

    def stood_after(self, named: Named) -> Lines:
        game, place = self.game, self._throw_at(named)
        line, index = game.lines[place], game.index_at(place + 1)
        follows = game.entries[index : index + 1]
        if line.void:
            raise IllegalMoveError(NOT_A_THROW)
        if any(other.move == STAND and not is_inferred(other) for other in follows):
            raise IllegalMoveError(N_("That player has already stood there."))
        if not game.states[index].turn:
            raise IllegalMoveError(N_("That throw already ended its turn."))
        after(game.states[index], STAND)
        lines = replacing(game.lines, place, *closed([line]) if is_inferred(line) else [line])
        stand = line_for(game.states[index], STAND, HAND, new_id())
        # The stand binds the referee to this player; only what follows is dealt anew.
        return self._done([*lines[: place + 1], stand, *lines[place + 1 :]], place + 2)

    def told(self, named: Named, said: dict[str, object], dice: object = None) -> Lines:
        """That was a throw, and what else the table knows of it."""
        game, place = self.game, self._throw_at(named)
        line, setup = game.lines[place], game.state.setup
        if PLAYER in said:
            said = said | {PLAYER: setup.players[setup.seat(said[PLAYER])]}
        if dice is not None:
            if not is_throw(move := read_move(setup, dice)):
                raise IllegalMoveError(NOT_A_THROW)
            is_same = move == (line.really or line.move)
            line = line if is_same else replace(line, move=move, via=HAND, replaced=line.move, really=None)
            said = said | {DICE: True}
        if is_inferred(line):
            line = replace(line, open=False)
        lines = replacing(game.lines, place, saying(line, **said))
        if PLAYER not in said:
            return self._counting(lines, place)

        def is_theirs(dealt: Lines) -> bool:
            return any(other.id == line.id and other.by == said[PLAYER] for other in dealt)

        guessing = replace(self, may_guess=True)
        if found := guessing._first_fitting(lines[: place + 1], place, is_theirs):
            start, anew_from = found
            return guessing._done([*start, *lines[place + 1 :]], anew_from)
        raise IllegalMoveError(
            N_("No stand can make that %(name)s’s throw. Is a throw before it missing, or one too many?"),
            name=said[PLAYER],
        )

    def turn(self, name: object) -> Lines:
        game = self.game
        player = game.state.setup.players[game.state.setup.seat(name)]

        def is_their_turn(dealt: Lines) -> bool:
            return game.trying(dealt).state.to_play == player

        lines = with_last_stand_closed(game.lines)
        found = self._first_fitting(lines, len(lines), is_their_turn)
        if not found and game.last_throw is not None:
            place = game.place_of(game.last_throw)
            fewer = replacing(lines, place, struck(lines[place]))
            found = (fewer, place) if is_their_turn(self._dealt(fewer, place, silent=False)) else None
        if not found:
            raise IllegalMoveError(
                N_("No stand can make it %(name)s’s turn. Enter any missing throw, or play the round again."),
                name=player,
            )
        return made_good(game, _with_last_thrower_told(self._dealt(*found, silent=False)))

    def _first_fitting(self, lines: Lines, end: int, fits: Callable[[Lines], bool]) -> tuple[Lines, int] | None:
        tries = self._with_one_stand_changed(lines, end)
        return next(((tried, place) for tried, place in tries if fits(self._dealt(tried, place, silent=False))), None)

    def _with_one_stand_changed(self, lines: Lines, end: int) -> Iterator[tuple[Lines, int]]:
        """First with none, then the latest first. Each comes with the place from which it is dealt anew."""
        yield lines, end
        for place in reversed(range(max(0, end - LOOKS_BACK), end)):
            line, state = lines[place], self.game.states[self.game.index_at(place + 1)]
            if line.void:
                continue
            if line.move == STAND:
                yield replacing(lines, place, struck(line)), place
            elif is_throw(line.move) and state.may_stand and not _is_followed_by_a_stand(lines, place):
                yield replacing(lines, place, line, line_for(state, STAND, HAND, new_id())), place + 2

    def round_again(self, number: int) -> Lines:
        """Its throws are struck out, and all since."""
        game = self.game
        played = (
            index for index, move in enumerate(game.moves) if is_throw(move) and game.states[index].round == number
        )
        if (first := next(played, None)) is None:
            raise IllegalMoveError(N_("Nothing has been thrown in that round."))
        place = game.place_of(first)
        later = [line for line in game.lines[place:] if not is_inferred(line)]
        later = [struck(line) if is_throw(line.move) or line.move in (STAND, PLAY_ON) else line for line in later]
        return made_good(game, self._dealt([*closed(game.lines[:place]), *later], place, silent=False))

    def agreed(self) -> Lines:
        """The game is as it stands."""
        return closed(self.game.lines)

    def handed_on(self) -> Lines:
        """The last throw was the next player's: whoever was in turn had stood."""
        game = self.game
        if (index := throw_to_hand_on(game)) is None:
            raise IllegalMoveError(N_("The last move cannot have been the next player's throw."))
        place = game.place_of(index)
        stand = line_for(game.states[index], STAND, HAND, new_id())
        line = game.lines[place]
        return self._done(replacing(game.lines, place, stand, saying(line) if line.open else line), place + 1)


def throw_to_hand_on(game: RunningGame) -> int | None:
    """The last move, if it is a throw that the next player could have made."""
    index = len(game.moves) - 1 - (bool(game.entries) and is_inferred(game.entries[-1]))
    if index < 0 or not (is_throw(game.moves[index]) and game.states[index].may_stand):
        return None
    return index if after(game.states[index], STAND).dice_to_throw == len(str(game.moves[index])) else None


def _is_followed_by_a_stand(lines: Lines, place: int) -> bool:
    return next((line.move == STAND for line in lines[place + 1 :] if not line.void), False)


def _with_last_thrower_told(lines: Lines) -> Lines:
    """So that the referee goes on from there."""

    def is_seen_throw(line: Entry) -> bool:
        return is_throw(line.move) and not line.void and line.via != REFEREE

    place = next((place for place in reversed(range(len(lines))) if is_seen_throw(lines[place])), None)
    if place is None or not lines[place].open:
        return lines
    return replacing(lines, place, saying(lines[place], **{PLAYER: lines[place].by}))
