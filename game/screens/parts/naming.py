"""How the screens speak of a game, and when they may not show it."""

from game.rules.game import Game, Mark
from game.rules.modes import CLASSIC
from solver.language import tr


def name_of(game: Game) -> str:
    if game.level:
        return tr(game.level.title)
    if game.daily:
        return f"Daily, {game.daily.day} {game.daily:%B}"
    own = game.marks & {Mark.TYPED, Mark.CONTINUED} and game.mode is CLASSIC
    return f"Your {game.board.size}" if own else str(game.kind)


def is_hidden(game: Game) -> bool:
    """Whether nothing may give its board away."""
    return game.paused or game.mode.hides_tiles(game.under_way)
