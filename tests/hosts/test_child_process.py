"""The child process that long jobs run in."""

import os
import signal
import sys
import threading

import pytest

from chessdada.child_process import Child, Stopped, TimedOut


def test_a_child_answers_many_calls_at_low_priority_whatever_they_print_or_raise():
    with Child() as child:
        assert child.call(os.getpid) != os.getpid()
        assert child.call(print, "This is no answer.") is None
        with pytest.raises(ValueError, match="invalid literal"):
            child.call(int, "e4")
        assert child.call(sorted, "bca", reverse=True) == ["c", "b", "a"]
        assert child.call(os.nice, 0) == min(19, os.nice(0) + 5)


def test_work_that_nobody_waits_for_has_the_lowest_priority():
    with Child(is_awaited=False) as child:
        assert child.call(os.nice, 0) == 19


def test_a_call_that_takes_too_long_is_stopped():
    with Child(max_seconds=0.2) as child, pytest.raises(TimedOut):
        child.call(signal.pause)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a child's memory.")
def test_a_call_that_takes_too_much_memory_is_stopped():
    with Child(max_bytes=2**29) as child, pytest.raises(Stopped):
        child.call(bytearray, 2**30)


def test_another_thread_can_stop_a_call_and_no_process_is_left():
    child = Child()
    pid = child.call(os.getpid)
    (stopping := threading.Timer(0.05, child.stop)).start()
    with pytest.raises(Stopped, match="without an answer"):
        child.call(signal.pause)
    stopping.join()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
