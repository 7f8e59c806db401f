"""What a notebook's code takes for granted in Jupyter, with nobody at the keyboard."""

import __future__

import ast
import builtins
import functools
import importlib
import linecache
import os
import sys
import types
import warnings
from typing import Any

_COROUTINE = 0x80  # inspect.CO_COROUTINE, without an import that every student would wait for
_CORES = 2  # so that a pool of the default size is within the limit on processes, on any machine
# Magics that can change an answer. The others install, draw, measure or talk to a person.
_WORKING_MAGICS = {
    *("time", "prun", "capture", "writefile", "file", "run", "store", "pylab", "cd", "env"),
    *("set_env", "reset", "reset_selective", "xdel"),
}


class Kernel:
    def __init__(self, sources: dict[int, str], is_script: bool) -> None:
        self._launcher = sys.modules["__main__"]  # kept, or its functions would lose their globals
        self._module = sys.modules["__main__"] = types.ModuleType("__main__")
        self.names = vars(self._module)
        self.unheard = False  # whether the last statement waited for a person or for a shell
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._results: dict[int, Any] = {}
        self._latest: list[Any] = []
        for number, source in sources.items():
            name = f"<cell {number}>"
            linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        if is_script:
            self.names["__file__"] = os.path.abspath("submission.py")
        vars(builtins).update(
            get_ipython=lambda: self._shell,
            display=lambda *values, **options: None,
            input=self._ask,
            breakpoint=lambda *args, **kwargs: None,
            Out=self._results,
        )
        sys.argv[:] = [""]
        sys.path.insert(0, "")
        warnings.simplefilter("ignore")
        vars(os).update(cpu_count=lambda: _CORES, process_cpu_count=lambda: _CORES)
        self._prepare_for("\n".join(sources.values()))

    def _prepare_for(self, code: str) -> None:
        """These take time to load, and most notebooks need none of them."""
        self._wants_loop = "create_task" in code or "get_running_loop" in code
        if "asyncio" in code:
            _ = self._loop
        if "IPython" in code and "get_ipython" in code:
            _ = self._shell
        if ("multiprocessing" in code or "concurrent" in code) and sys.platform == "linux":
            import multiprocessing

            # Only a fork can see the functions that a notebook defines.
            vars(multiprocessing.context._default_context)["_default_context"] = (
                multiprocessing.get_context("fork")
            )

    def execute(self, statement: ast.stmt, cell: int, shown_as: int | None) -> None:
        """Run one statement. The last of a cell has its value kept, as `Out[shown_as]` and `_`."""
        self.unheard = False
        tree: ast.Module | ast.Expression = ast.Module([statement], [])
        if isinstance(statement, ast.Expr):
            tree = ast.Expression(statement.value)
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            importlib.invalidate_caches()  # the notebook may have just written the module
        mode = "eval" if isinstance(tree, ast.Expression) else "exec"
        code = compile(tree, f"<cell {cell}>", mode, self._flags, True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        awaits = code.co_flags & _COROUTINE

        async def in_loop() -> Any:
            return await eval(code, self.names) if awaits else eval(code, self.names)

        # Jupyter's loop is always running, which a new task needs and `asyncio.run` forbids.
        starts_loop = {"run", "run_until_complete"} & set(code.co_names)
        if awaits or (self._wants_loop and not starts_loop):
            value = self._loop.run_until_complete(in_loop())
        else:
            value = eval(code, self.names)
        if shown_as is not None and value is not None:
            self._latest = [value, *self._latest[:2]]
            self._results[shown_as] = value
            # As builtins, these give way to a student's own `_`.
            vars(builtins).update(zip(("_", "__", "___"), self._latest, strict=False))
            vars(builtins)[f"_{shown_as}"] = value

    def _ask(self, *args: Any, **kwargs: Any) -> str:
        self.unheard = True
        return ""

    @functools.cached_property
    def _loop(self) -> Any:
        import asyncio

        loop = asyncio.new_event_loop()
        asyncio.set_event_loop(loop)
        return loop

    @functools.cached_property
    def _shell(self) -> Any:
        """IPython itself, but for its shell commands, which could act on the grader's machine."""
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        ours = {name: vars(builtins)[name] for name in ("get_ipython", "display")}
        main = dict(self.names)
        config = Config({"HistoryManager": {"enabled": False}})
        shell = InteractiveShell.instance(config=config, user_module=self._module)
        for name in ("_", "__", "___", "Out"):  # `execute` keeps these
            self.names.pop(name, None)
        self.names.update(main)
        vars(builtins).update(ours)
        run_line, run_cell = shell.run_line_magic, shell.run_cell_magic

        def line_magic(name: str, line: str, _stack_depth: int = 1) -> Any:
            return (
                run_line(name, line, _stack_depth + 1) if name in _WORKING_MAGICS else self._ask()
            )

        def cell_magic(name: str, line: str, cell: str) -> Any:
            return run_cell(name, line, cell) if name in _WORKING_MAGICS else self._ask()

        vars(shell).update(dict.fromkeys(("system", "getoutput", "enable_gui"), self._ask))
        vars(shell).update(run_line_magic=line_magic, run_cell_magic=cell_magic)
        vars(shell).update(ask_yes_no=lambda *args, **kwargs: True)
        return shell
