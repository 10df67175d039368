from minokit._native import IllegalMoveError as IllegalMoveError
from minokit._native import ParseError as ParseError
from minokit._native import RulesError as RulesError
