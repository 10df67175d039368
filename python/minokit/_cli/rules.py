"""The commands that list, print and check rules."""

import textwrap
import tomllib
from pathlib import Path

import click

import minokit as mk
from minokit._cli.files import INPUT
from minokit._cli.inputs import NamedRules, RulesType
from minokit._cli.output import json_option, print_json
from minokit.draw._scene import inert

_SUMMARY = ("rotation", "half_turn", "spin", "randomizer", "width", "visible_rows", "pieces")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def rules(context: click.Context, as_json: bool) -> None:
    """List, print or check sets of rules.

    With no command, this lists the presets, which are the built-in sets of rules.

    For example: minokit rules print tetrio > mine.toml
    """
    if not context.invoked_subcommand:
        context.invoke(list_presets, as_json=as_json)
    elif as_json:
        context.default_map = {context.invoked_subcommand: {"as_json": True}}


@rules.command("list")
@json_option
def list_presets(as_json: bool) -> None:
    """List the presets, the built-in sets of rules.

    For example: minokit rules list --json
    """
    presets = [
        {"name": name} | {key: getattr(mk.Rules(name), key) for key in _SUMMARY}
        for name in mk.Rules.presets()
    ]
    if as_json:
        return print_json(presets)
    table = [list(presets[0])]
    table += [
        list(map(str, (preset | {"pieces": "".join(preset["pieces"])}).values()))
        for preset in presets
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@rules.command("print")
@click.argument("named", metavar="NAME|FILE", type=RulesType())
@json_option
def print_rules(named: NamedRules, as_json: bool) -> None:
    """Print every option of a preset or a rules file.

    The output is itself a rules file, which you can save and edit.

    For example: minokit rules print nes
    """
    text = named[1].to_toml()
    print_json(tomllib.loads(text)) if as_json else click.echo(text.encode(), nl=False)


@rules.command()
@click.argument("file", type=INPUT)
@json_option
def check(file: Path, as_json: bool) -> None:
    """Check a rules file for mistakes.

    A mistake is reported with its line number. If there is none, the rules are summarised.

    For example: minokit rules check mine.toml
    """
    loaded = mk.Rules.load(file)
    if as_json:
        return print_json({"file": str(file)} | {key: getattr(loaded, key) for key in _SUMMARY})
    presets = (name for name in mk.Rules.presets() if mk.Rules(name) == loaded)
    sameness = "".join(f" It is the same as the preset {name}." for name in presets)
    click.echo(inert(f"{file} is valid.{sameness}"))
    summary = {key: getattr(loaded, key) for key in (*_SUMMARY, "kinds", "kicks")}
    for key, value in summary.items():
        words = value if isinstance(value, str | int) else textwrap.shorten(" ".join(value), 70)
        if words:
            click.echo(inert(f"  {key:<13} {words}"))
