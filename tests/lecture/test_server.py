"""The lecture's server, without a browser."""

import secrets
import subprocess
import sys

import pytest

from tools.lessons import ROOT

pytest.importorskip("voila", reason="the lecture extra is not installed")

# Windows hands Ctrl+C to another thread, which does not wake the main one. So does this, anywhere.
LECTURE = """
import signal, sys, threading, time
from tools.lecture.__main__ import main

def press_ctrl_c():
    sys.stdin.readline()
    time.sleep(1)  # for the server to fall idle
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
threading.Thread(target=press_ctrl_c, daemon=True).start()
main(sys.argv[1:])
"""


def test_ctrl_c_ends_an_idle_lecture():
    port = f"--port={20000 + secrets.randbelow(10000)}"
    command = [sys.executable, "-c", LECTURE, "03", "--no-browser", port]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **pipes) as server:
        try:
            assert "The lecture is at" in server.stdout.readline()
            _, errors = server.communicate("\n", timeout=30)
        finally:
            server.kill()
    assert server.returncode == 0
    assert "Traceback" not in errors
