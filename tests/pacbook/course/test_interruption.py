"""Grading is killed at many moments, and must leave nothing behind but whole files."""

import contextlib
import errno
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from pacbook.course.assigning.assignment import locked
from pacbook.course.classlists.students import Student
from pacbook.errors import UserError
from pacbook.writing import write_whole
from tests.support.course import ALL, Course, graded, snapshot
from tests.support.waiting import wait_until

pytestmark = pytest.mark.slow


def start(course, *options):
    command = [sys.executable, "-m", "pacbook", "grade", course.folder, course.inbox, "--jobs=2"]
    return psutil.Popen(
        [*command, *options], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, process_group=0
    )


def alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def assert_whole(folder):
    for path, data in snapshot(folder).items():
        name = path.name
        if name.endswith(".json"):
            json.loads(data)
        elif name.endswith((".html", ".csv")):
            assert data.endswith((b"</html>", b"\r\n")), path


@pytest.mark.parametrize(
    "sandbox", ["--sandbox", pytest.param("--no-sandbox", marks=pytest.mark.exhaustive)]
)
@pytest.mark.parametrize(
    "how",
    [
        "kill",
        *(pytest.param(how, marks=pytest.mark.exhaustive) for how in ("kill-group", "ctrl-c")),
    ],
)
def test_no_process_outlives_the_grader(needs_bubblewrap, course, sandbox, how):
    # The student's code starts a process of its own, then loops where no signal is heard.
    busy = "import subprocess\nsubprocess.Popen(['sleep', '77'])\nsum(range(10**15))"
    for student in course.ids:
        course.hand_in(f"{student}.ipynb", course.solved(student).insert(0, busy))
    grader = start(course, sandbox)
    family = []

    def student_code_runs():
        family[:] = grader.children(recursive=True)
        with contextlib.suppress(psutil.Error):
            return any(process.name() == "sleep" for process in family)

    wait_until(student_code_runs, pause=0.1)  # each look reads every process
    if how == "kill":
        grader.kill()
    else:
        os.killpg(grader.pid, signal.SIGKILL if how == "kill-group" else signal.SIGINT)
    errors = grader.communicate(timeout=60)[1].decode()
    wait_until(lambda: not any(map(alive, family)))
    assert "Traceback" not in errors


@pytest.mark.exhaustive
def test_killed_again_and_again_it_still_finishes(tmp_path):
    course = Course(tmp_path, [Student(f"s{n}") for n in range(24)])
    for student in course.ids:
        course.hand_in(
            f"{student}.ipynb", course.solved(student).answer(5, "answer_why_log = 'So'")
        )
    marks = course.folder / "marks.csv"
    marks.write_bytes(b"question,id,mark,version\r\nwhy-log,s0,2,\r\n")
    handed_in = snapshot(course.inbox)

    results = {}
    for folder, count in [("results", 1), ("results", 9), ("feedback", 1), ("feedback", 24)]:
        grader = start(course)
        written = course.folder / folder
        wait_until(lambda: len(list(written.glob("s*"))) >= count)  # noqa: B023
        grader.kill()
        grader.communicate()
        assert_whole(course.folder)
        now = {path: path.stat().st_mtime_ns for path in (course.folder / "results").glob("s*")}
        assert now.items() >= results.items()  # nothing was lost, or worked out twice
        results = now

    grades = course.grade()
    assert grades.pop("s0") == graded(ALL + 2)
    assert set(grades.values()) == {("needs marking", str(ALL))}
    assert snapshot(course.inbox) == handed_in
    assert not list(course.folder.rglob("*.new"))


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    def parts():
        yield "half"
        raise KeyboardInterrupt

    write_whole(tmp_path / "grades.csv", "old")
    with pytest.raises(KeyboardInterrupt):
        write_whole(tmp_path / "grades.csv", parts())
    assert snapshot(tmp_path) == {tmp_path / "grades.csv": b"old"}


def test_a_full_disk_is_named(tmp_path):
    def parts():
        yield "half"
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(UserError, match=r"Cannot write .*grades.csv: No space left"):
        write_whole(tmp_path / "grades.csv", parts())


def test_two_commands_do_not_share_a_folder(course):
    with locked(course.folder), pytest.raises(UserError, match="Another pacbook command"):
        course.grade()
