"""The public names are all exported and documented."""

import ast
import re

import minokit as mk
import write_types
from helpers import ROOT


def test_the_public_names():
    assert all(getattr(mk, name) for name in mk._MODULES)
    public = [name for name in dir(mk) if name[0] != "_" and name not in ("demo", "gym")]
    assert public == sorted([*mk.__all__, *mk._MODULES])
    assert all(getattr(mk, name).__module__ == "minokit" for name in mk.__all__)


def test_every_public_name_has_a_docstring():
    modules = [mk, *(getattr(mk, name) for name in mk._MODULES if name != "types")]
    for module, name in [(source, name) for source in modules for name in source.__all__]:
        owner = getattr(module, name)
        assert owner.__doc__ or name.isupper(), name
        if isinstance(owner, type) and not issubclass(owner, int | Exception):
            members = vars(owner).keys() - getattr(owner, "__dataclass_fields__", {}).keys()
            assert all(getattr(owner, member).__doc__ for member in members if member[0] != "_"), (
                name
            )


def test_the_types_are_those_that_the_engine_gives():
    """If this fails, run .ci/write_types.py."""
    written = write_types.PATH.read_text("utf-8")
    assert ast.dump(ast.parse(written)) == ast.dump(ast.parse(write_types.source()))


def test_the_native_module_imports_nothing_of_the_package():
    for path in (ROOT / "rust" / "bindings" / "src").rglob("*.rs"):
        assert not re.search(r'import\w*!?\([^;]*?"?minokit[."]', path.read_text("utf-8")), path
