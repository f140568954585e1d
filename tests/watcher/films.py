from scorekeeper.simulation.film.evening import game_play, new_game
from scorekeeper.simulation.marking import mark
from scorekeeper.watcher import Watcher


def marks_of_filmed_play(table, throws, reader):
    """Films so many throws of a game at that table, and marks what the watcher makes of them."""
    watcher, told = Watcher(reader), []
    for frame in game_play(table, new_game(table), throws):
        watcher.dice = table.dice_wanted
        told += filter(None, [watcher.see(frame)])
    return mark(table.truth, told)
