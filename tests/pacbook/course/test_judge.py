"""One judge grades a whole class, and no student's result depends on who came before."""

import shutil

from pacbook.course.grading.judge import Judge
from pacbook.course.sandbox.walls import bubblewrap
from pacbook.course.submissions.read import read_submission
from tests.support.course import Course

SET = """format = 1
title = "Lists"
exercises_file = "own.py"
[[question]]
exercise = "last"
points = 1
"""
# The reference and the slip both use up their argument.
OWN = """
from pacbook.exercises import Code, Slip, define

def last(items):
    return items.pop()

@define("last", "Last")
def build(draw):
    return Code(
        statement="Return the last item.",
        reference=last,
        instances=lambda draw: [[draw.sample(range(100), 3)] for _ in range(4)],
        slips=[Slip("first", lambda items: items.pop(0), "That is the first.")],
        solution="Take it off the end.",
    )
"""


def test_a_common_paper_is_not_used_up_by_those_graded_before(tmp_path):
    (tmp_path / "set.toml").write_text(SET)
    (tmp_path / "own.py").write_text(OWN)
    course, sandbox = Course(tmp_path, None, tmp_path / "set.toml"), bubblewrap([])
    works = []
    for index in (0, -1, 0, -1):
        notebook = course.handout("common").answer(1, f"def last(items): return items[{index}]")
        works.append(read_submission("lists.ipynb", bytes(notebook)))

    judge = Judge(course.assignment, sandbox)
    results = [judge.grade("s", work) for work in works]
    verdicts = [(result.answers["last"].status, result.answers["last"].slip) for result in results]
    assert verdicts == [("wrong", "first"), ("correct", None)] * 2
    assert results[2:] == results[:2]

    shutil.rmtree(course.folder / "handouts")  # the grader can do without them
    assert Judge(course.assignment, sandbox).grade("s", works[1]) == results[1]
