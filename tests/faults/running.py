"""The real command in a process group of its own, as a shell starts it, and everything that it starts in turn."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

PATIENCE_SECONDS = 120
ASSISTANT = (sys.executable, "-m", "assistant")
PLAINLY = ("--headless", "--model", "none")


def until(happened):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := happened()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def all_end(processes):
    try:
        until(lambda: not any(map(is_alive, processes)))
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def offspring(process):
    try:
        return psutil.Process(process.pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def kill(process):
    """SIGKILL it alone, and wait for all that it had started to go too. Returns their names."""
    started = offspring(process)
    names = [one.name() for one in started if is_alive(one)]
    process.kill()
    all_end(started)
    return names


def press_ctrl_c(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGINT)


@contextmanager
def running(*command, stdin=subprocess.DEVNULL):
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                kill(process)


def output_of(process):
    output = process.communicate(timeout=PATIENCE_SECONDS)[0]
    for sign in ("Traceback", "Exception ignored", "never retrieved", "never awaited", "EPIPE"):
        assert sign not in output, output
    return output


def said_by(*arguments):
    with running(*ASSISTANT, *arguments) as process:
        return output_of(process)
