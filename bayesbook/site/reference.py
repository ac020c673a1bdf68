"""The `lib-reference` directive: the public names of some modules, with their docstrings."""

import inspect
import re
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import lib
from bayesbook.site.source_pages import source_link

MARKUP = re.compile(
    r"`(?P<code>[^`]+)`"
    r"|(?<!\S)\*(?P<title>\w[^*]*\w)\*"
    r"|\^\((?P<power>(?:[^()]|\([^()]*\))+)\)"
    r"|\^(?P<short_power>-?\w+)"
)
SYMBOLS = {"<=": "≤", ">=": "≥", "+-": "±", "-": "\N{MINUS SIGN}"}
SYMBOL = re.compile(r"<=|>=|\+-|(?<![^\s(])-")


def public_objects(module_name: str) -> Iterator[tuple[str, Any]]:
    """What readers import from this module, each with the name by which they import it."""
    module = import_module(module_name)
    defined = {
        name: value
        for name, value in vars(module).items()
        if name[0] != "_" and callable(value) and value.__module__.startswith(module_name)
    }
    exported = [name for name in defined if name in lib.__all__]
    prefix = "" if exported else module_name.removeprefix("lib.") + "."
    for name in exported or getattr(module, "__all__", defined):
        yield prefix + name, defined[name]


def documented_members(kind: type) -> Iterator[tuple[str, Any]]:
    for name, member in vars(kind).items():
        is_member = inspect.isroutine(member) or isinstance(member, property)
        if is_member and name[0] != "_" and member.__doc__:
            yield name, getattr(kind, name)


def arguments(value: Any) -> str:
    """The argument list without its annotations. It is empty for what is never called."""
    if isinstance(value, property):
        return ""
    if inspect.isclass(value) and (inspect.isabstract(value) or issubclass(value, Exception)):
        return ""
    parameters = [
        parameter.replace(annotation=parameter.empty, default=shown(parameter.default))
        for parameter in inspect.signature(value).parameters.values()
        if parameter.name != "self"
    ]
    if parameters and parameters[0].kind is inspect.Parameter.VAR_POSITIONAL:
        return ""
    return str(inspect.Signature(parameters))


class Name(str):
    __repr__ = str.__str__


def shown(default: Any) -> Any:
    """A function's repr holds its address, so its name stands in."""
    if isinstance(default, Enum):
        return Name(default)
    return Name(default.__name__) if inspect.isfunction(default) else default


def docstring_nodes(text: str) -> Iterator[nodes.Element]:
    """Docstrings are plain text, with `code` in backticks and examples after >>>."""
    for block in filter(None, text.split("\n\n")):
        if block.startswith((">>>", " ")):
            language = "pycon" if block.startswith(">>>") else "text"
            yield nodes.literal_block(block, block, language=language)
        else:
            yield nodes.paragraph("", "", *inline_nodes(block))


def inline_nodes(text: str) -> Iterator[nodes.Node]:
    def typeset(plain: str) -> str:
        return SYMBOL.sub(lambda symbol: SYMBOLS[symbol[0]], plain)

    position = 0
    for match in MARKUP.finditer(text):
        yield nodes.Text(typeset(text[position : match.start()]))
        if match["code"]:
            yield nodes.literal("", match["code"])
        elif match["title"]:
            yield nodes.emphasis("", match["title"])
        else:
            yield nodes.superscript("", typeset(match["power"] or match["short_power"]))
        position = match.end()
    yield nodes.Text(typeset(text[position:]))


class LibReference(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        try:
            objects = [pair for name in self.arguments[0].split() for pair in public_objects(name)]
        except ModuleNotFoundError as error:
            raise self.error(str(error)) from None
        entries = [self.entry(name, name, value) for name, value in objects]
        return [nodes.definition_list("", *entries, classes=["api"])]

    def entry(self, anchor: str, name: str, value: Any) -> nodes.Element:
        link = nodes.reference("", name, refuri=source_link(self.env, value), internal=True)
        heading = nodes.literal("", "", nodes.strong("", "", link), nodes.Text(arguments(value)))
        body = nodes.definition("", *docstring_nodes(inspect.getdoc(value) or ""))
        if inspect.isclass(value) and (members := list(documented_members(value))):
            entries = [self.entry(f"{anchor}.{key}", f".{key}", member) for key, member in members]
            body += nodes.definition_list("", *entries)
        term = nodes.term("", "", heading, ids=[f"lib.{anchor}"])
        return nodes.definition_list_item("", term, body)


def setup(app: Sphinx) -> None:
    app.setup_extension("bayesbook.site.source_pages")
    app.add_directive("lib-reference", LibReference)
