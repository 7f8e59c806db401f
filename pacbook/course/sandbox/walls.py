"""How the child process is started, and what it can see."""

import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import util
from pathlib import Path
from typing import Any

from pacbook.course import limits
from pacbook.course.files import package_folder
from pacbook.exercises import runner
from pacbook.startup import ONE_THREAD

CHILD = Path(__file__).resolve().with_name("child")
RUNNER = Path(runner.__file__).resolve()

_SYSTEM = ["/usr", "/bin", "/lib", "/lib32", "/lib64", "/nix/store"]
_SYSTEM += ["/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts"]
_NOBODY = 65534
_ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",  # the order of a set, and so a grade, is the same on every run
    "PYTHONUTF8": "1",
    **ONE_THREAD,
    "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the limit on memory
}
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Sandbox:
    wrapper: tuple[str, ...] = ()  # bubblewrap and its arguments
    user: int | None = None  # or a user to become
    lacking: str | None = None  # or why there is neither
    font_lists: tuple[Path, ...] = ()
    room_mb: int | None = None  # the memory that the machine can spare, if that is little

    def start(
        self, *arguments: str, **streams: Any
    ) -> tuple["subprocess.Popen[bytes]", str | None]:
        """Start Python. Also return its scratch folder, if that is on the real disk."""
        scratch = None if self.wrapper else tempfile.mkdtemp(prefix="pacbook-")
        home = scratch or "/tmp"
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= dict.fromkeys(
            ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"), home
        )
        environment |= {**_ENVIRONMENT, "PATH": os.defpath}
        if scratch:
            for path in self.font_lists:
                shutil.copy(path, scratch)
            if self.user is not None:
                os.chown(scratch, self.user, self.user)
                streams |= {"user": self.user, "group": self.user, "extra_groups": []}
        command = [*self.wrapper, sys.executable, "-sPB", *arguments]
        try:
            process = subprocess.Popen(
                command, env=environment, cwd=scratch, start_new_session=True, **streams
            )
        except OSError:
            remove(scratch)
            raise
        return process, scratch

    def fault(self) -> str | None:
        """Why Python cannot run the child here, if it cannot."""
        try:
            process, scratch = self.start(
                "-c",
                f"open({str(RUNNER)!r}); open({str(CHILD / 'main.py')!r})",
                stdin=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            return str(error)
        message = process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
        remove(scratch)
        return (message or "it failed to start") if process.returncode else None


def remove(scratch: str | None) -> None:
    if scratch:
        shutil.rmtree(scratch, ignore_errors=True)


def import_path() -> list[str]:
    """Where the child finds modules: the installation's folders, and the one that holds `lib`."""
    homes = [sys.prefix, sys.base_prefix, site.getusersitepackages()]
    installed = [p for p in sys.path if any(Path(p).is_relative_to(home) for home in homes)]
    numpy = str(package_folder("numpy").parent)
    return list(dict.fromkeys([*installed, numpy, str(package_folder("lib").parent)]))


def bubblewrap(private: Iterable[Path]) -> Sandbox:
    """A sandbox with no network, which holds the system's programs, Python and `lib`, read-only."""
    fonts = _font_lists()
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    if not program:
        why = "bubblewrap is not installed" if sys.platform == "linux" else "bubblewrap needs Linux"
        return Sandbox(lacking=why, font_lists=fonts)
    visible = _visible()
    mounts = [part for path in visible for part in ("--ro-bind", str(path), str(path))]
    mounts += [part for path in fonts for part in ("--ro-bind", str(path), f"/tmp/{path.name}")]
    # Anything private that lies inside a visible folder is covered over.
    installed = package_folder("pacbook")
    for path in (p.resolve() for p in [*private, installed / "_source", RUNNER.parent / "bank"]):
        for shown in visible:
            if path.exists() and path.is_relative_to(shown.resolve()):
                at = str(shown / path.relative_to(shown.resolve()))
                cover = ["--tmpfs", at, "--remount-ro", at]
                mounts += cover if path.is_dir() else ["--ro-bind", os.devnull, at]
    fault = None
    for size in (["--size", str(limits.DISK_BYTES)], []):  # older versions have no --size
        wrapper = [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
        wrapper += ["--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/tmp", *mounts]
        wrapper += [*size, "--tmpfs", "/dev/shm"]  # where multiprocessing keeps its locks
        wrapper += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp", "--"]
        sandbox = Sandbox(tuple(wrapper))
        if not (fault := sandbox.fault()):
            return sandbox
    return Sandbox(lacking=f"bubblewrap does not work here ({fault})", font_lists=fonts)


def unprivileged() -> Sandbox:
    """For a container that runs as root and forbids bubblewrap: the child is the user nobody."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return Sandbox(lacking="only root can change user", font_lists=_font_lists())
    sandbox = Sandbox(user=_NOBODY, font_lists=_font_lists())
    fault = sandbox.fault()
    return Sandbox(lacking=fault, font_lists=sandbox.font_lists) if fault else sandbox


def no_sandbox() -> Sandbox:
    return Sandbox(lacking="--no-sandbox was given", font_lists=_font_lists())


def _visible() -> list[Path]:
    # Not whole prefixes: one may be the instructor's home, or their working folder.
    inner = ("bin", "lib", "lib64", "pyvenv.cfg")
    paths = [Path(prefix, name) for prefix in (sys.prefix, sys.base_prefix) for name in inner]
    program = Path(sys.executable)
    while program.is_symlink():
        program = Path(os.path.normpath(program.parent / program.readlink()))
        paths += [program, program.parent.parent / "lib"]
    paths += [package_folder("numpy").parent, package_folder("lib"), CHILD, RUNNER]
    paths.append(Path(util.cache_from_source(str(RUNNER))))  # or each child would compile it
    paths += [Path(p) for p in import_path() if Path(p).name.endswith("-packages")]
    found = sorted({path for path in [*map(Path, _SYSTEM), *paths] if path.exists()})
    return [path for path in found if not any(other in path.parents for other in found)]


def _font_lists() -> tuple[Path, ...]:
    """Matplotlib's list of fonts, which each child would otherwise spend seconds rebuilding."""
    if not util.find_spec("matplotlib"):
        return ()
    import matplotlib

    return tuple(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))
