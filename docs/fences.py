"""Prepares the API reference: it marks examples as code, and shows the stub's overloads."""

import re
from typing import Any

import griffe


class Fences(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        self.on_object(obj=pkg)

    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        for name, forms in list(cls.overloads.items()):
            if forms and name not in cls.members:
                cls.set_member(name, forms[0])
                forms[0].overloads = list(forms)

    def on_object(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring and "```" not in (text := obj.docstring.value):
            obj.docstring.value = re.sub(r"(?m)^>>> .*(\n.+)*", r"```pycon\n\g<0>\n```", text)
