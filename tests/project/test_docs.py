"""The README, the docs, the docstrings and the examples all run, and are current."""

import doctest
import os
import re
import runpy
import shlex
import tomllib
from pathlib import Path

import click
import numpy as np
import pytest

import minokit as mk
import tetrio_files
from helpers import ROOT, commands, filled, python, run, with_size
from minokit._cli import main
from strategies import SPIN_RULES

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
# The languages of fenced blocks that a test below checks, and `text`, which is for diagrams.
# A `py` block is an excerpt of examples/small_game.py, which has tests of its own.
LANGUAGES = {"python", "py", "output", "console", "sh", "toml", "text"}
# Commands that need a window, another program or a minute. Outside a console block, they are
# parsed and not run.
ONLY_PARSED = {"play", "replay", "match", "perft"}


def fences(page):
    """Return the language and the text of each fenced block."""
    found = re.findall(r"(?ms)^( *)```([^\n]*)\n(.*?)^ *```$", page.read_text(encoding="utf-8"))
    return [(language, re.sub(f"(?m)^{indent}", "", text)) for indent, language, text in found]


def blocks(page, language):
    return [text for name, text in fences(page) if name == language]


def for_pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def sample_files(tmp_path, monkeypatch):
    """Work in a new folder, which has the files that samples may take for granted."""
    monkeypatch.chdir(tmp_path)
    tetrio_files.saved(tetrio_files.match(), tmp_path / "match.ttrm")
    Path("mine.toml").write_text("width = 12")


def words(line):
    """Return the arguments of a `minokit` command line, and the file after its `>`, if any."""
    program, *arguments = shlex.split(re.sub(r" +# .*", "", line))
    assert program == "minokit", line
    if arguments[-2:-1] == [">"]:
        return arguments[:-2], arguments[-1]
    return arguments, None


def output_of(line):
    """Run a command line, which must succeed, and return its standard output."""
    arguments, file = words(line)
    result = run(*arguments)
    assert result.exit_code == 0, (line, result.output)
    if file:
        Path(file).write_bytes(result.stdout_bytes)
    return "" if file else result.stdout


def parse(arguments, command=main):
    """Raise a usage error unless `arguments` are valid, without running the command."""
    if isinstance(command, click.Group):
        return parse(arguments[1:], command.commands[arguments[0]])
    return command.make_context(command.name, arguments)


def run_or_parse(line):
    arguments, _ = words(line)
    if arguments[0] in ONLY_PARSED:
        parse(arguments)
    else:
        output_of(line)


def shows(shown, printed):
    """Whether `printed` is what is `shown`, where a line of `...` stands for any lines."""
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line.rstrip()) + "\n"
        for line in shown.splitlines()
    )
    return bool(re.fullmatch(pattern, "".join(f"{s.rstrip()}\n" for s in printed.splitlines())))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_is_of_a_language_that_is_checked(page):
    found = fences(page)
    assert {language for language, _ in found} <= LANGUAGES
    assert len(re.findall(r"```|~~~", page.read_text(encoding="utf-8"))) == 2 * len(found)
    assert blocks(page, "python") or not blocks(page, "output")


@for_pages_with("python")
def test_a_pages_code_runs_and_prints_what_it_shows(page, sample_files, capsys):
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out == "".join(blocks(page, "output"))


@for_pages_with("console")
def test_a_pages_commands_print_what_it_shows(page, sample_files):
    for block in blocks(page, "console"):
        before, *steps = re.split(r"(?m)^\$ ", block)
        assert not before, "a console block starts with a command"
        for step in steps:
            line, shown = re.fullmatch(r"(?s)(.*?)(?<!\\)\n(.*)", step).groups()
            printed = output_of(line.replace("\\\n", " "))
            assert shows(shown, printed), f"$ {line}\n{printed}"


@for_pages_with("sh")
def test_a_pages_other_commands_are_valid(page, sample_files):
    text = "".join(blocks(page, "sh")).replace("\\\n", " ")
    for line in re.findall(r"(?m)(?:^|&& )(?:\S*/)?(minokit .*)", text):
        run_or_parse(line)


def test_the_commands_that_the_help_shows_are_valid(sample_files):
    helps = "\n".join(command.help for _, command in commands())
    lines = re.findall(r"For example:[\s\b]+(minokit .*)", helps)
    assert len(lines) == helps.count("For example:") > 10
    for line in lines:
        run_or_parse(line)


def test_a_wrong_command_or_output_would_be_noticed():
    for line in ["minokit play --no-such-option", "minokit play --mode golf", "minokit replay"]:
        with pytest.raises(click.UsageError):
            run_or_parse(line)
    assert shows("a\n...\nd\n", "a  \nb\nc\nd\n")
    assert not any(shows("a\n...\nd\n", text) for text in ["a\nd\ne\n", "ab\nd\n", "a\n"])


@for_pages_with("toml")
def test_a_pages_rules_files_load(page):
    for text in blocks(page, "toml"):
        rules = mk.Rules.from_toml(text)
        assert mk.Rules.from_toml(rules.to_toml()) == rules


def test_the_sample_rules_file_adds_a_piece():
    texts = blocks(ROOT / "docs" / "options.md", "toml")
    assert any("D2" in mk.Rules.from_toml(text).pieces for text in texts)


def test_links_lead_somewhere():
    for page in PAGES:
        prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
            if target == "../../releases":
                continue
            path = page.parent / (target or page.name)
            assert path.exists(), (page, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [
                    "-".join(re.findall(r"\w+", re.sub("[.']", "", h.lower()))) for h in headings
                ], (
                    page,
                    anchor,
                )


def test_the_site_has_every_page():
    sections = tomllib.loads((ROOT / "zensical.toml").read_text("utf-8"))["project"]["nav"]
    listed = [name for section in sections for names in section.values() for name in names]
    assert sorted(listed) == [page.name for page in PAGES if page.parent.name == "docs"]


def test_docstring_examples():
    failed, tried = doctest.testmod(mk, extraglobs=vars(mk))
    assert (failed, tried > 20) == (0, True)
    for name in mk._MODULES:
        module = getattr(mk, name)
        public = {member: getattr(module, member).__doc__ or "" for member in module.__all__}
        for member, text in {name: module.__doc__, **public}.items():
            test = doctest.DocTestParser().get_doctest(text, {"mk": mk}, member, None, 0)
            assert doctest.DocTestRunner().run(test).failed == 0


@pytest.fixture(scope="module")
def generator():
    return runpy.run_path(ROOT / "docs" / "generate.py")


@pytest.mark.parametrize("name", ["rules.md", "rotation.md"])
def test_a_pages_generated_parts_are_current(name, generator):
    assert generator["render"](name) == (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_pictures_are_current_and_each_is_shown(generator):
    """If this fails, run docs/generate.py."""
    files = (ROOT / "docs" / "pictures").iterdir()
    stored = {file.name: file.read_text(encoding="utf-8") for file in files}
    assert stored == generator["pictures"]()
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert set(re.findall(r"pictures/([\w-]+\.svg)\)", text)) == set(stored)


@for_pages_with("py")
def test_a_pages_excerpts_are_from_the_small_game(page):
    code = (ROOT / "examples" / "small_game.py").read_text(encoding="utf-8")
    assert [excerpt for excerpt in blocks(page, "py") if f"\n{excerpt}" not in code] == []


def test_the_glossary_is_in_alphabetical_order():
    page = (ROOT / "docs" / "glossary.md").read_text(encoding="utf-8")
    terms = re.findall(r"(?m)^### (.*)", page.lower())
    assert len(terms) > 60
    assert terms == sorted(set(terms), key=lambda term: term.replace(".", ""))


def test_the_rules_page_tells_every_two_spin_rules_apart(generator):
    verdicts = {
        tuple(move.pieces(rule)[2].spin for move in generator["MOVES"]) for rule in SPIN_RULES
    }
    assert len(verdicts) == len(SPIN_RULES)


def test_every_option_is_documented():
    page = (ROOT / "docs" / "options.md").read_text(encoding="utf-8")
    keys = re.findall(r"^(\w+) =", mk.Rules().to_toml(), re.MULTILINE)
    assert [key for key in keys if f"`{key}`" not in page] == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("find_spins", r"FULL T-spin, 3 cleared: .* HARD_DROP\n"),
        ("study_opener", r"711 of 840 queues, 84.64%.\n24 of its 63 solutions are enough"),
        ("bot", r"\n39\d lines"),
        ("beam_search", r"\n300 pieces, (11\d|120) lines, ([7-9]|1\d)\d rows of attack"),
        ("judge_spin", r"3-corner +FULL\n3-corner-no-wall +NONE\n(.*\n)*guideline +MINI\n"),
    ],
)
def test_an_example_runs(name, expected):
    result = python(ROOT / "examples" / f"{name}.py")
    assert re.search(expected, result.stdout), result


def test_the_tournament_example_prints_a_table_and_saves_its_games(tmp_path):
    result = python(ROOT / "examples" / "tournament.py", cwd=tmp_path)
    assert re.search(r"mine against built-in: \d+ won, \d+ lost, 0 drawn; ", result.stdout), result
    assert len(mk.load(tmp_path / "games")) == 40


def test_the_dataset_example_has_a_row_for_each_move_that_can_be_trusted(tmp_path):
    games = mk.tetrio.load(tetrio_files.saved(tetrio_files.match(), tmp_path / "match.ttrm"))
    tetrio_files.saved(tetrio_files.solo(tetrio_files.taps("hardDrop")), tmp_path / "wrong.ttr")
    (tmp_path / "cut.ttr").write_text("{")
    result = python(ROOT / "examples" / "replay_dataset.py", tmp_path, tmp_path / "moves.npz")
    assert "left out: " in result.stdout
    count, second = (
        sum(game.recorded["piecesplaced"] for game in games),
        games[0].replay.moves()[1],
    )
    with np.load(tmp_path / "moves.npz") as arrays:
        assert (np.sum(~arrays["mirrored"]), set(arrays["game"])) == (count, {*range(len(games))})
        assert {(x, y) for y, x in np.argwhere(arrays["board"][1])} == {*filled(second.board)}


def test_the_numpy_example_learns(tmp_path):
    pytest.importorskip("matplotlib")
    options = ["--generations", 6, "--population", 40, "--pieces", 100, "--test-pieces", 1000]
    result = python(ROOT / "examples" / "train_cross_entropy.py", *options, cwd=tmp_path)
    assert re.search(r"a mean of 39\d lines", result.stdout), result
    assert (tmp_path / "learning-curve.png").exists()


def test_the_papers_controllers_play_well_on_a_lower_board():
    example = runpy.run_path(ROOT / "examples" / "reproduce_papers.py")
    example["play"].__globals__["RULES"] = mk.Rules("simplified", visible_rows=6)
    # Pieces that are placed at random clear less than one row a game.
    assert example["play"]("DT-10", 100, 0).mean() > 15


@pytest.mark.slow
def test_the_papers_controllers_clear_what_the_paper_says(tmp_path):
    """A game's rows vary by as much as their mean, so this allows for three standard errors."""
    pytest.importorskip("matplotlib")
    result = python(ROOT / "examples" / "reproduce_papers.py", "--games", 150, cwd=tmp_path)
    means = [[*map(int, row)] for row in re.findall(r"DT-\d0 +(\d+) +(\d+) ", result.stdout)]
    assert [ours for _, ours in means] == pytest.approx([5000, 4300], rel=0.25)
    assert (tmp_path / "papers.png").exists()


@with_size("rounds", 2, 100)
def test_the_self_play_example_rates_its_networks(rounds):
    options = ["--rounds", rounds, "--games", 2 if rounds < 100 else 20]
    result = python(ROOT / "examples" / "train_by_self_play.py", *options)
    ranks = re.findall(r"round (\d+)  ", result.stdout)
    assert {"1", str(rounds)} <= set(ranks), result
    # It takes dozens of rounds to learn anything.
    assert (ranks[0], ranks[-1]) == ("100", "1") or rounds < 100


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Dask hangs in setting its clock under Wine")
@pytest.mark.slow
def test_the_dask_example_gives_one_dataset_on_its_own_cluster_or_on_ours(tmp_path):
    distributed = pytest.importorskip("distributed")
    command = [ROOT / "examples" / "self_play_dask.py", "--tasks", 3, "--matches", 8, "--output"]
    assert "led to a win" in python(*command, tmp_path / "own.npz").stdout
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        python(*command, tmp_path / "ours.npz", "--scheduler", cluster.scheduler_address)
    with np.load(tmp_path / "own.npz") as local, np.load(tmp_path / "ours.npz") as ours:
        assert {-1, 1} <= {*local["result"]}
        assert all((local[key] == ours[key]).all() for key in local)


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Dask hangs in setting its clock under Wine")
@pytest.mark.slow
def test_a_tournament_on_dask_has_the_result_of_one_on_this_machine():
    pytest.importorskip("distributed")
    players = {f"{nodes} nodes": mk.search.Bot(nodes=nodes) for nodes in (100, 400, 1600)}
    result = python(ROOT / "examples" / "tournament_dask.py", "--games", 4)
    assert result.stdout == f"{mk.arena.play(players, 'tetrio', games=4, pps=2.5)}\n", result
