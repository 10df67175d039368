"""What web pages share. A page needs no other file, and can run no script but its own."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files

from minokit.draw._scene import inert


def asset(name: str) -> str:
    return files("minokit.draw").joinpath(name).read_text(encoding="utf-8")


def head(title: str, script: str = "") -> str:
    """Return the start of a page, which may go on to have this one `script`."""
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    policy += f"; script-src 'sha256-{digest}'" if script else ""
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<style>
{asset("page.css")}</style>
<title>{safe(title)}</title>"""


def safe(words: object) -> str:
    """Return `words` as HTML that shows them as they are."""
    return escape(inert(str(words)))
