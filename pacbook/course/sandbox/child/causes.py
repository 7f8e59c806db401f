"""Which failed statements an answer rests on, traced through the names that statements share."""

import ast
import builtins
import re
import types
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pacbook.course.sandbox.child.statements import Broken

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_REPLACING = (ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom, *_SCOPES)
_BOUND_IN_TEXT = r"(?m)^(?:(?:def|class|type) +(\w+)|\s*([\w, ]+)[-+*/]?=)"


class Uses(NamedTuple):
    """The global names that one statement touches."""

    reads: set[str]
    binds: set[str]
    alters: set[str]  # by x[i] = ..., or by a call such as x.append(...)
    imports: set[str]
    replaces: bool  # what it binds owes nothing to what was there before
    binds_anything: bool  # as `import *` and `%run` may


def uses(statement: ast.stmt | Broken) -> Uses:
    if isinstance(statement, Broken):
        found = re.findall(_BOUND_IN_TEXT, statement.text)
        binds = set(re.findall(r"\w+", " ".join(map(" ".join, found))))
        return Uses(set(), binds, set(), set(), False, statement.text.count("\ndef ") > 0)
    binds, alters, imports = set(), set(), set()
    for node in _in_own_scope(statement):
        match node:
            case ast.Name(name, ast.Store()):
                binds.add(name)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                binds.add(node.name)
            case ast.alias(name, other):
                imports.add(other or name.partition(".")[0])
            case ast.Subscript(base, ctx=ast.Store()) | ast.Attribute(base, ctx=ast.Store()):
                alters |= _root(base)
            case ast.Expr(ast.Call(ast.Attribute(base))):
                alters |= _root(base)
    reads = _reads(statement)
    anything = "*" in imports or "exec" in reads
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant(magic), *_])):
            anything = magic in ("run", "store", "load")
    replaces = isinstance(statement, _REPLACING)
    return Uses(reads, binds | imports, alters, imports - {"*"}, replaces, anything)


def _root(node: ast.expr) -> set[str]:
    """The x of x[i].y."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _in_own_scope(statement: ast.AST) -> Iterator[ast.AST]:
    waiting = [statement]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _SCOPES + _COMPREHENSIONS):
            waiting += ast.iter_child_nodes(node)


def _reads(tree: ast.AST) -> set[str]:
    found = set()
    for node in _in_own_scope(tree):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                found.add(name)
            case _ if isinstance(node, _SCOPES + _COMPREHENSIONS):
                inner = list(ast.walk(node))
                names = [n for n in inner if isinstance(n, ast.Name)]
                local = {n.arg for n in inner if isinstance(n, ast.arg)}
                local |= {n.id for n in names if isinstance(n.ctx, ast.Store)}
                found |= {n.id for n in names} - local
    return found


class Causes:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._faults: dict[str, set[str]] = {}  # for each name, the places behind its value
        self._calls: dict[str, set[str]] = {}  # for each function, the names that it will read
        self._unknown: set[str] = set()  # places that might have bound any name
        self.times_bound: Counter[str] = Counter()

    def record(self, at: str, used: Uses, failed: bool) -> None:
        inherited = self.behind(used.reads)
        own = {at} if failed else set()
        if used.binds_anything:
            self._unknown |= own
        self.times_bound.update(used.binds)
        for name in used.binds:
            kept = self._faults.get(name, set()) if failed or not used.replaces else set()
            is_function = not failed and isinstance(
                self._names.get(name), types.FunctionType | type
            )
            self._calls[name] = used.reads if is_function else set()
            # A function reads its names when it is called, by when they may have been put right.
            self._faults[name] = kept | own | (set() if is_function else inherited)
        for name in used.alters:
            if not isinstance(self._names.get(name), types.ModuleType):
                self._faults[name] = self._faults.get(name, set()) | own | inherited

    def behind(self, names: Iterable[str]) -> set[str]:
        found: set[str] = set()
        waiting, seen = set(names), set()
        while waiting:
            seen.add(name := waiting.pop())
            waiting |= self._calls.get(name, set()) - seen
            found |= self._faults.get(name, set())
            if not (name in self._names or name in self._faults or hasattr(builtins, name)):
                found |= self._unknown
        return found
