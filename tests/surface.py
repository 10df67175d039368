"""The public surface. `python tests/surface.py` prints it, as tests/data/public.txt lists it."""

import dataclasses
import enum
import inspect

import click
import gymnasium

import minokit as mk
import minokit.gym
from helpers import commands

MODULES = [mk, mk.gym, *(getattr(mk, name) for name in mk._MODULES)]
_SPECIAL = ("__len__", "__getitem__", "__enter__", "_repr_svg_")


def names():
    """Yield the full name and the value of each public name of each module."""
    for module in MODULES:
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def members(owner):
    """Return the names of a class's own members, without those of Gymnasium's or Python's bases."""
    bases = [base for base in owner.__mro__ if base.__module__.startswith("minokit")]
    return sorted(
        {name for base in bases for name in vars(base) if name[0] != "_" or name in _SPECIAL}
        - {"close_extras"}
    )


def _call(name, function):
    """Yield a line for each parameter, so that a change to one shows as one line."""
    try:
        parameters = [
            parameter
            for parameter in inspect.signature(function).parameters.values()
            if parameter.name != "self"
        ]
    except (TypeError, ValueError):
        return
    for place, parameter in enumerate(parameters):
        way = {parameter.KEYWORD_ONLY: "keyword", parameter.VAR_KEYWORD: "keywords"}.get(
            parameter.kind, place
        )
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        yield f"{name}({way}: {parameter.name}{default})"


def _library():
    for name, value in names():
        yield name
        if name.startswith("minokit.types."):
            continue
        if isinstance(value, enum.EnumType):
            yield from (f"{name}.{member.name} = {member.value}" for member in value)
        elif isinstance(value, type) and issubclass(value, Exception):
            yield f"{name} is a {value.__base__.__name__}"
        elif dataclasses.is_dataclass(value):
            fields = [field for field in value.__dataclass_fields__ if field[0] != "_"]
            yield from (f"{name}.{field}" for field in [*fields, *members(value)])
        elif isinstance(value, type):
            yield from _call(name, value)
            for member in members(value):
                yield f"{name}.{member}"
                yield from (
                    _call(f"{name}.{member}", getattr(value, member)) if member[0] != "_" else ()
                )
        elif callable(value):
            yield from _call(name, value)
        elif isinstance(value, int):
            yield f"{name} = {value}"
        else:
            places = (
                enumerate(value) if isinstance(value, tuple) else (("key", key) for key in value)
            )
            yield from (f"{name}[{place}] = {entry}" for place, entry in places)
    yield from (f"preset {name}" for name in mk.Rules.presets())
    for name in (name for name in gymnasium.registry if name.startswith("minokit/")):
        env = gymnasium.make(name)
        shapes = {key: space.shape for key, space in env.observation_space.items()}
        yield f"environment {name}: {env.action_space.n} actions, {shapes}"


def _commands():
    for path, command in commands():
        yield (name := " ".join(["command minokit", *path]))
        arguments = [
            parameter for parameter in command.params if isinstance(parameter, click.Argument)
        ]
        yield from (
            f"{name}, argument {place}: {parameter.name}"
            for place, parameter in enumerate(arguments)
        )
        # The hidden options are only there to be refused.
        options = (option for option in command.params if option not in arguments)
        for parameter in (option for option in options if not option.hidden):
            yield from (f"{name} {flag}" for flag in [*parameter.opts, *parameter.secondary_opts])
            yield from (
                f"{name} {parameter.opts[0]} {choice}"
                for choice in getattr(parameter.type, "choices", ())
            )


def lines():
    return sorted({*_library(), *_commands()})


if __name__ == "__main__":
    print("\n".join(lines()))
