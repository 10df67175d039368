"""The exceptions. A call that raises one changes nothing."""


class RulesError(ValueError):
    """Rules that are unknown, out of range or in conflict."""

    __module__ = "minokit"


class ParseError(ValueError):
    """Text or stored data that cannot be read."""

    __module__ = "minokit"


class IllegalMoveError(ValueError):
    """A piece that does not fit where it is, or cannot get there."""

    __module__ = "minokit"
