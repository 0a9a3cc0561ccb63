"""The errors that hexpipes raises. Each takes just its message, so each survives pickling."""


class HexpipesError(Exception):
    """The base of every error that hexpipes raises."""


class NotationError(HexpipesError, ValueError):
    """Text that is not a board, a tile, a cell or a saved game."""


class IllegalMoveError(HexpipesError, ValueError):
    """A move that the rules do not allow now. The game is unchanged."""


class RulesError(HexpipesError, ValueError):
    """A shape, tile, rule or setting that is invalid, or that does not fit the others."""


class MissingSymbolError(RulesError):
    """A rule needs to know whether a tile is a sun or a moon, and the tile does not say."""


class UnsupportedRuleError(HexpipesError):
    """A valid rule that this solver or bot cannot handle."""
