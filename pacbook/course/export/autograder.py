"""Grades one submission inside Gradescope's container. `run_autograder` starts this module."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from pacbook.course.assigning.assignment import Assignment, open_assignment
from pacbook.course.files import write_json
from pacbook.course.grading.judge import Judge
from pacbook.course.platforms import gradescope
from pacbook.course.platforms.facts import Origin
from pacbook.course.sandbox import walls
from pacbook.course.submissions.collect import collected
from pacbook.course.submissions.match import Matcher, inspect, starters
from pacbook.course.submissions.read import read_submission

_ROOM_MB = 550  # of the default container's 768, beside the grader itself


def run(root: Path) -> None:
    source, results = root / "source", root / "results"
    results.mkdir(exist_ok=True)
    for private in (source, results):  # the student's code runs as another user
        private.chmod(0o700)
    box = walls.bubblewrap([source, results])
    if box.lacking:
        box = walls.unprivileged()
    if box.lacking:
        print(f"WARNING: the student's code can read the secret and the results ({box.lacking}).")
    assignment = open_assignment(source / "assignment")
    if "memory_mb" not in assignment.problem_set.settings:
        box = replace(box, room_mb=_ROOM_MB)
    write_json(results / "results.json", _results(assignment, root, box))


def _results(assignment: Assignment, root: Path, box: walls.Sandbox) -> dict[str, Any]:
    about = root / "submission_metadata.json"
    users = json.loads(about.read_bytes()).get("users", []) if about.exists() else []
    keys = tuple(str(user[key]) for user in users for key in ("email", "sid") if user.get(key))
    origin = Origin(gradescope.NAME, "this one", keys)
    if assignment.common:  # one variant, so it does not matter whose this is
        assignment.students = []
    with collected([root / "submission"]) as collection:
        empty = starters(assignment)
        matching = Matcher(assignment).match(
            [inspect(e, origin, empty) for e in collection.entries]
        )
        if len(matching.files) != 1:
            reasons = [*matching.flags.values()] or [notice.problem for notice in matching.notices]
            return _refusal(" ".join(reasons) or "No single hand-out was found.")
        [(student_id, file)] = matching.files.items()
        if file.unreadable:
            return _refusal(file.unreadable)
        submission = read_submission(file.entry.name, file.entry.read())
    result = Judge(assignment, box).grade(student_id, submission)

    tests, waiting = [], []
    for question in assignment.problem_set.questions:
        answer = result.answers[question.name]
        worth = 0 if question.kind == "proof" else question.points
        output = answer.feedback.replace("**", "")
        if question.kind == "proof" and answer.given:
            output = f"A person will mark this answer:\n\n{answer.given}"
        elif answer.doubt:
            output = f"A person must decide on this answer, which has 0 until then. {answer.doubt}"
            waiting.append(str(question.number))
        tests.append(
            {
                "name": question.heading,
                "number": str(question.number),
                "score": worth if answer.status == "correct" else 0,
                "max_score": worth,
                "output": output,
                # Marks shown at once would be a self-check.
                "visibility": "visible" if assignment.self_check else "after_published",
            }
        )
    lines = ["Your file was read.", *result.notes]
    if waiting and assignment.self_check:
        lines.insert(
            1, f"Ask for a regrade of question {', '.join(waiting)}: a person must decide."
        )
    return {"output": "\n".join(lines), "tests": tests}


def _refusal(reason: str) -> dict[str, Any]:
    return {"score": 0, "output": f"Not graded. {reason} Hand in your own notebook, on its own."}


if __name__ == "__main__":
    run(Path(sys.argv[1]).resolve())
