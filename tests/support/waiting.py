"""Waiting for another process to reach some point."""

import time


def wait_until(condition, pause=0.005):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(pause)
