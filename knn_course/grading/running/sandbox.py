"""Starting a worker under bubblewrap.

The sandbox starts empty, with no network. Into it go, read-only, the system's libraries, Python
with its installed packages, and this package with its data but without its solutions. Each is
named by its own path, so a Python in the home folder shows nothing else of that folder.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np

from ..._support.bundled_files import bundled
from . import seccomp

PACKAGE = Path(__file__).resolve().parents[2]
SYSTEM = (
    *("/usr/lib", "/usr/lib64", "/usr/local/lib", "/lib", "/lib64"),
    *("/etc/ld.so.cache", "/etc/alternatives"),
    *("/usr/share/matplotlib", "/etc/matplotlibrc", "/usr/share/zoneinfo"),
)
SCRATCH_MB = 64
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
KEPT = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "SYSTEMROOT")


@dataclass(frozen=True)
class Limits:
    """What a submission may use: `seconds` is per statement or answer. `hidden` it may not see."""

    seconds: float = 10
    megabytes: int = 2048
    sandboxed: bool = True
    hidden: Sequence[Path] = ()


def start(limits: Limits, scratch: str, errors: IO[bytes]) -> "subprocess.Popen[bytes]":
    """A worker, waiting for requests. Only without the sandbox does it use `scratch`."""
    paths = list(dict.fromkeys(map(str, [PACKAGE.parent, *_site_folders()])))
    code = (
        f"import sys; sys.path += {paths!r}; from knn_course.grading.running.worker import main; "
    )
    command = [str(_python()), "-SPBs", "-c", code + f"main({limits.seconds}, {limits.megabytes})"]
    home = "/tmp/home" if limits.sandboxed else scratch
    environment = {name: os.environ[name] for name in KEPT if name in os.environ} | ONE_THREAD
    environment |= {"HOME": home, "MPLBACKEND": "Agg", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
    with tempfile.TemporaryFile() as rules:
        if limits.sandboxed:
            rules.write(seccomp.program())
            rules.seek(0)
            command = [*_bubblewrap(limits.hidden), "--seccomp", str(rules.fileno()), *command]
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=scratch,
            env=environment,
            pass_fds=[rules.fileno()] if limits.sandboxed else [],
            start_new_session=True,  # Ctrl+C is for the grader, and must not look like a crash
        )


def _python() -> Path:
    """The real interpreter, behind any virtual environment."""
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


def _site_folders() -> list[Path]:
    """Where packages are installed. The rest of `sys.path` may be the instructor's own folders."""
    folders = [Path(p) for p in sys.path if Path(p).name in ("site-packages", "dist-packages")]
    return [p.resolve() for p in [Path(np.__file__).parent.parent, *folders] if p.is_dir()]


def _bubblewrap(hidden: Sequence[Path]) -> list[str]:
    if (program := shutil.which("bwrap")) is None:
        raise OSError("bubblewrap is not installed")
    command = [program, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    command += ["--die-with-parent", "--new-session", "--hostname", "sandbox"]
    command += ["--proc", "/proc", "--dev", "/dev"]
    command += ["--size", str(SCRATCH_MB * 2**20), "--tmpfs", "/tmp", "--dir", "/tmp/home"]
    command += _mounts(hidden)
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp/home"]


def _mounts(hidden: Sequence[Path]) -> list[str]:
    """Show what Python needs, then cover whatever private thing lies inside that."""
    libraries = [Path(sys.base_prefix, name) for name in ("lib", sys.platlibdir)]
    needed = [_python(), *libraries, *_site_folders(), PACKAGE, bundled("datasets")]
    shown = {p for p in [*map(Path, SYSTEM), *needed, *(p.resolve() for p in needed)] if p.exists()}
    private = {p.resolve() for p in [*hidden, Path.home(), PACKAGE / "exercises" / "bank"]}
    covers = {
        place / path.relative_to(place.resolve())  # /lib may be a second way into /usr/lib
        for path in private
        for place in shown
        if path.exists() and path.is_relative_to(place.resolve())
    }
    mounts, sealed = [], []
    for path in sorted(shown | covers, key=lambda path: path.parts):
        if path not in covers:
            mounts += ["--ro-bind", str(path), str(path)]
        elif path.is_dir():
            mounts += ["--tmpfs", str(path)]
            sealed += ["--remount-ro", str(path)]
        else:
            mounts += ["--ro-bind", os.devnull, str(path)]
    return mounts + sealed
