"""What the commands' HTML pages share. A page needs no other file, and runs no script."""

from html import escape

from minokit.draw._scene import inert

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { margin: 2em auto; max-width: 76em; padding: 0 1em; background: #0f111a; color: #e8ebf4;
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h2 { margin-top: 2em; border-bottom: 1px solid #343a52 }
a { color: #7cc4ff }
dl, .row { display: flex; flex-wrap: wrap; gap: .75em; align-items: flex-start }
dl div, figure { margin: 0; padding: .5em .9em; background: #181b27; border-radius: 6px }
dt, figcaption, .faint { color: #a3abc4; font-size: .875em }
dd { margin: 0; font-size: 1.4em }
svg { display: block; max-width: 100%; height: auto }
.chart { font-size: 11px; fill: #a3abc4 }
.wrong { color: #ff8a80 }
</style>"""


def head(title: str) -> str:
    return f"{_HEAD}\n<title>{safe(title)}</title>"


def safe(words: object) -> str:
    """Return `words` as HTML that shows them as they are."""
    return escape(inert(str(words)))
