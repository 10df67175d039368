"""The page that plays, in a real browser."""

import json
import re
import shutil
from html import unescape
from pathlib import Path

import pytest

import minokit as mk
import tetrio_files as files
from helpers import run

EVIL = "</script><img src=x onerror=alert(1)><!--\u202e"


@pytest.fixture(autouse=True)
def _match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files.saved(files.match(), Path("match.ttrm"))


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("it needs Chromium and its driver")
    options = webdriver.ChromeOptions()
    for argument in ["--headless", "--no-sandbox", "--disable-background-networking"]:
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


class Page:
    def __init__(self, browser, text):
        Path("page.html").write_text(text, encoding="utf-8")
        self.browser = browser
        browser.get(Path("page.html").resolve().as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def press(self, *keys):
        from selenium.webdriver import Keys

        self.find("body").send_keys(*(getattr(Keys, key, key) for key in keys))
        return self

    def cells(self, side, rules):
        """Return the kind that each cell of a board is painted as, going by its middle pixel."""
        colours = self.browser.execute_script(
            """const canvas = document.querySelectorAll("#boards canvas")[arguments[0]], found = [];
            for (let y = 0; y < canvas.height / CELL; y++) for (let x = 0; x < 10; x++) {
              const place = [CELL * (MARGIN + x + 0.5), canvas.height - CELL * (y + 0.5), 1, 1];
              found.push([x, y, ...canvas.getContext("2d").getImageData(...place).data]);
            }
            return found;""",
            side,
        )
        kinds = {(*colour, 255): kind for kind, colour in mk.draw.palette(rules).items()}
        return {(x, y): kinds[(*paint,)] for x, y, *paint in colours if (*paint,) in kinds}


def cells_of(board, piece=None):
    cells = {(x, y): board[x, y] for x in range(10) for y in range(40) if board[x, y]}
    return cells | (dict.fromkeys(piece.cells, piece.kind) if piece else {})


def test_the_keys_step_through_both_boards_in_the_order_of_time(browser):
    games = mk.load("match.ttrm")
    page, rules = Page(browser, mk.draw.html(games)), games[0].replay.rules
    moves = [(move, game.player) for game in games[:2] for move in game.replay.moves()]
    moves.sort(key=lambda pair: pair[0].time)
    for move, side in moves[::15]:
        assert page.cells(side, rules) == cells_of(move.board, move.piece)
        page.press(*["RIGHT"] * 15)
    page.press("END", "LEFT")
    assert page.cells(moves[-1][1], rules) == cells_of(moves[-1][0].board, moves[-1][0].piece)
    page.press("]", "END")
    ends = {game.name: cells_of(game.replay.play().board) for game in games[2:]}
    assert [page.cells(side, rules) for side in (0, 1)] == [ends["alice"], ends["bob"]]
    assert page.press("HOME").find("#status").text.endswith("piece 1")
    assert [entry for entry in browser.get_log("browser") if entry["level"] != "WARNING"] == []


def test_the_timeline_is_clicked_and_space_plays(browser):
    from selenium.webdriver.support.wait import WebDriverWait

    game = mk.load("match.ttrm")[0]
    page, count = Page(browser, mk.draw.html(game)), len(game.replay.moves())
    page.find("#timeline").click()
    assert int(page.find("#status").text.split()[-1]) == pytest.approx(count / 2 + 1, abs=1)
    page.press("END", "LEFT", "LEFT", "SPACE")
    WebDriverWait(browser, 60).until(lambda _: page.find("#status").text.endswith("the end"))
    assert page.find("#play").text == "Play"


def test_a_reviews_page_goes_to_each_mistake_and_keeps_names_as_text(browser):
    text = Path("match.ttrm").read_text().replace('"bob"', json.dumps(EVIL))
    Path("match.ttrm").write_text(text)
    output = run("review", "match.ttrm", "--player", 2, "-o", "review.html", "--json").stdout
    worst = json.loads(output)[0]["costliest"][0]
    page = Page(browser, Path("review.html").read_text(encoding="utf-8"))
    page.find(".moves button").click()
    assert f"piece {worst['piece']} ·" in page.find("#status").text
    assert f"to {worst['chance']:.0%}" in page.find("#status").text
    assert page.find("#note a").get_attribute("href") == worst["link"]
    assert len(browser.find_elements("css selector", "#line canvas")) == len(worst["line"])
    assert page.press("HOME", "n").find("#note").text.startswith("Mistake")
    assert page.find("#boards figure + figure bdi").text == EVIL[:-1] + "\\u202e"
    assert (browser.find_elements("css selector", "img"), browser.get_log("browser")) == ([], [])


def test_a_notebook_shows_the_page_in_a_frame(browser):
    game = mk.Game(record=True)
    game.apply(mk.Action.HARD_DROP)
    page = Page(browser, (html := mk.draw.html(game))._repr_html_())
    assert unescape(re.search('srcdoc="([^"]*)"', html._repr_html_())[1]) == html
    browser.switch_to.frame(0)
    assert page.press("END").cells(0, game.rules) == cells_of(game.board)


def test_every_sort_of_source_makes_a_page():
    match = mk.Match(seed=1, record=True)
    match.place([match.position(player).placements()[0] for player in match.due])
    games = mk.load("match.ttrm")
    sources = [(match, 1), (match.games[0], 1), (games[0].replay, 1), (games + games, 4)]
    for source, rounds in [*sources, (games[::2], 2), (mk.Game(record=True), 1)]:
        assert mk.draw.html(source).count('class="round"') == rounds
    assert run("convert", "match.ttrm", "--to", "html").stdout == mk.draw.html(games)
    assert "whole replays" in run("convert", "XXXXXXXXX.", "-o", "page.html").stderr


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ([], ValueError, "at least one game"),
        (mk.Game(), ValueError, "record=True"),
        (mk.Match(), ValueError, "record=True"),
        ("match.ttrm", TypeError, "not str"),
        ([mk.Board()], TypeError, "must be a Recording, not Board"),
    ],
)
def test_what_cannot_be_played_is_named(source, error, words):
    with pytest.raises(error, match=words):
        mk.draw.html(source)
