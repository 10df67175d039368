"""Prepares the API reference, so that it shows what a user sees and not how that is written."""

import importlib
import re
from collections.abc import Mapping
from typing import Any

import griffe

# Classes that minokit returns, and that a user never makes.
RESULTS = {"Amounts", "Coverage", "Interrupted", "Minimal", "Move", "Paths", "Percent"}
RESULTS |= {"Placements", "Plan", "Recording", "ReviewedMove", "Standings", "Step"}


class Reference(griffe.Extension):
    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        """Show the methods that the stub has only as overloads."""
        for name, forms in list(cls.overloads.items()):
            if forms and name not in cls.members:
                cls.set_member(name, forms[0])
                forms[0].overloads = list(forms)

    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        self.on_object(obj=pkg)

    def on_object(self, *, obj: griffe.Object, **_: Any) -> None:
        """Mark the examples in a docstring as code."""
        if obj.docstring and "```" not in (text := obj.docstring.value):
            obj.docstring.value = re.sub(r"(?m)^>>> .*(\n.+)*", r"```pycon\n\g<0>\n```", text)

    def on_class(self, *, cls: griffe.Class, **_: Any) -> None:
        if cls.name in RESULTS and "__init__" in cls.members:
            cls.del_member("__init__")

    def on_attribute(self, *, attr: griffe.Attribute, **_: Any) -> None:
        """Give a constant its value in place of its expression, and a field no default."""
        attr.labels -= {"class-attribute", "instance-attribute", "module-attribute"}
        if not attr.name.isupper():
            attr.value = attr.value if attr.parent and attr.parent.is_module else None
        elif attr.parent and attr.parent.is_module and attr.docstring:
            value = getattr(importlib.import_module(attr.module.path), attr.name)
            attr.value = repr(dict(value) if isinstance(value, Mapping) else value)
