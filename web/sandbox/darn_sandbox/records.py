"""Carries a call's receiver and arguments to the new version: each as a pickle, and as the expression that made it."""

import ast
import base64
import inspect
import pickle
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any, TypedDict

from .instrument import Site, parse
from .readings import is_from

MOST_BYTES = 1 << 20


class Kept(TypedDict):
    pickle: str | None
    expression: str | None


class Record(TypedDict):
    path: str
    line: int
    callee: Kept
    # For a call through `super()`: the library's class, and the method's name.
    base: tuple[Kept, str] | None
    arguments: list[Kept]
    # The class of what the call raised on the old version.
    raised: str | None


def keep(value: object, expression: ast.expr | None = None) -> Kept:
    try:
        data = pickle.dumps(value)
    except Exception:
        data = b""
    fits = 0 < len(data) <= MOST_BYTES
    text = ast.unparse(expression) if expression else None
    return {"pickle": base64.b64encode(data).decode() if fits else None, "expression": text}


def record(site: Site, callee: Any, values: list[object], packages: list[str]) -> Record:
    is_unpacked = len(values) != len(site.arguments) or any(isinstance(it, ast.Starred) for it in site.arguments)
    arguments = [keep(value, None if is_unpacked else site.arguments[index]) for index, value in enumerate(values)]
    kept, base = keep(callee, site.callee), None
    if inspect.ismethod(callee) and (kept["expression"] or "").startswith("super("):
        ancestors = type(callee.__self__).__mro__
        owner = next((ancestor for ancestor in ancestors if is_from(ancestor, packages)), None)
        kept, base = keep(callee.__self__), (keep(owner), callee.__name__)
    return {"path": site.path, "line": site.line, "callee": kept, "base": base, "arguments": arguments, "raised": None}


class Names(dict[str, Any]):
    """A file's names at one line. Each is made when it is first asked for, by the statement that last bound it."""

    def __init__(self, path: str, line: int) -> None:
        super().__init__(__name__="__darn__", __package__=".".join(PurePosixPath(path).parent.parts))
        statements = [node for node in ast.walk(parse(path)) if isinstance(node, ast.stmt)]
        self.statements = sorted(statements, key=lambda it: (it.lineno >= line, -it.lineno))

    def __missing__(self, name: str) -> Any:
        for statement in list(self.statements):
            if binder := binding(statement, name):
                # It may use the name itself, and then means an earlier one.
                self.statements.remove(statement)
                module = ast.fix_missing_locations(ast.Module([binder], []))
                exec(compile(module, "<recorded>", "exec"), self)
                if name in self:
                    return self[name]
        raise KeyError(name)


def binding(statement: ast.stmt, name: str) -> ast.stmt | None:
    """A statement that binds the name as this one does."""

    def is_bound(target: ast.AST | None) -> bool:
        return target is not None and any(isinstance(it, ast.Name) and it.id == name for it in ast.walk(target))

    match statement:
        case ast.Import(names) | ast.ImportFrom(names=names):
            return statement if any((it.asname or it.name.split(".")[0]) in (name, "*") for it in names) else None
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() if statement.name == name:
            return statement
        case ast.Assign([ast.Name() | ast.Tuple() as target, *_]) | ast.AnnAssign(ast.Name() as target):
            return statement if is_bound(target) else None
        case ast.With(items):
            values = [item.context_expr for item in items if is_bound(item.optional_vars)]
            entered = [ast.Call(ast.Attribute(value, "__enter__", ast.Load()), [], []) for value in values]
            return ast.Assign([ast.Name(name, ast.Store())], entered[-1]) if entered else None
    return None


class Restorer:
    """Makes a record's values again, either from their pickles first or from their expressions first."""

    def __init__(self, recorded: Record, prefers_pickles: bool) -> None:
        self.recorded = recorded
        self.names = Names(recorded["path"], recorded["line"])
        self.ways: list[Callable[[Kept], Any]] = [self.evaluate, unpickle]
        if prefers_pickles:
            self.ways.reverse()

    def evaluate(self, kept: Kept) -> Any:
        if kept["expression"] is None:
            raise LookupError("it has no expression")
        return eval(kept["expression"], self.names)

    def value(self, kept: Kept) -> Any:
        first, second = self.ways
        try:
            return first(kept)
        except Exception:
            return second(kept)

    def callee(self) -> Any:
        if self.recorded["base"] is None:
            return self.value(self.recorded["callee"])
        kept, name = self.recorded["base"]
        base = unpickle(kept)
        receiver = base.__new__(base) if name == "__init__" else self.value(self.recorded["callee"])
        return inspect.getattr_static(base, name).__get__(receiver, base)

    def arguments(self) -> list[Any]:
        return [self.value(kept) for kept in self.recorded["arguments"]]


def unpickle(kept: Kept) -> Any:
    if kept["pickle"] is None:
        raise LookupError("it could not be pickled")
    return pickle.loads(base64.b64decode(kept["pickle"]))
