"""What `inspect` says of a callable, in the form of darn_protocol::migrate::Reading."""

import ast
import inspect
from annotationlib import Format
from typing import Any

KINDS = ["PositionalOnly", "PositionalOrKeyword", "VarPositional", "KeywordOnly", "VarKeyword"]


def definition(callee: Any) -> Any:
    """The function that a call runs, or the class that it makes if that has no constructor in Python."""
    if inspect.isroutine(callee):
        return callee
    makers = [callee.__init__, callee.__new__] if inspect.isclass(callee) else [type(callee).__call__]
    return next(filter(inspect.isfunction, makers), callee)


def is_from(thing: object, packages: list[str]) -> bool:
    module = getattr(thing, "__module__", None)
    return isinstance(module, str) and module.split(".")[0] in packages


def read(callee: Any, packages: list[str]) -> dict[str, object]:
    function = definition(callee)
    named = callee if inspect.isclass(callee) and is_from(callee, packages) else function
    try:
        source = inspect.getsource(function)
    except (OSError, TypeError):
        source = ""
    parameters = inspect.signature(callee, annotation_format=Format.STRING).parameters.values()
    name = f"{named.__module__}.{getattr(named, '__qualname__', type(named).__qualname__)}"
    return {"name": name, "parameters": [describe(parameter) for parameter in parameters], "source": source}


def describe(parameter: inspect.Parameter) -> dict[str, object]:
    return {
        "name": parameter.name,
        "kind": KINDS[parameter.kind],
        "annotation": None if parameter.annotation is parameter.empty else str(parameter.annotation),
        "default": None if parameter.default is parameter.empty else spell(parameter.default),
    }


def spell(default: object) -> str:
    """Any other `repr` than a literal's may hold an address, and would look like a change."""
    try:
        text = repr(default)
        return text if type(ast.literal_eval(text)) is type(default) else "..."
    except Exception:
        return "..."
