"""Misbehaves as its argument says."""

import ctypes
import os
import runpy
import signal
import subprocess
import sys
import time

habit = sys.argv[1]
if habit.startswith("children"):
    # Each process holds the FIFO open, so its reader sees the end only once all are gone.
    alive = os.open("alive", os.O_WRONLY)
    ready, done = os.pipe()
    for leaves_the_group in (False, True):
        if os.fork() == 0:
            if leaves_the_group and sys.platform == "linux":
                os.setsid()
                os.fork()
            os.close(done)
            time.sleep(60)
            os.write(alive, b"survived")
            os._exit(0)
    os.close(done)
    os.read(ready, 1)
    os.write(alive, b"!")
if habit in ("leave-a-child", "press-ctrl-c"):
    # For Windows. The child has no console, so Ctrl-C does not reach it.
    with open("alive", "w") as held:
        sleeper = [sys.executable, __file__, "hang"]
        subprocess.Popen(sleeper, stdout=held, stderr=held, creationflags=subprocess.DETACHED_PROCESS)
if habit == "press-ctrl-c":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
    time.sleep(60)
if habit == "hoard-in-a-child":
    subprocess.run([sys.executable, __file__, "hoard"], check=False)
hoard = b"x" * 150_000_000 if habit == "hoard" else b""
if hoard or habit.endswith("hang"):
    time.sleep(60)
while habit.startswith("flood"):
    print("y" * 999, file=sys.stderr if habit == "flood-errors" else sys.stdout)
if habit == "crash":
    raise IndexError("off the map")
if habit == "dawdle":
    time.sleep(0.5)
    del sys.argv[:2]
    runpy.run_path(os.path.join(os.path.dirname(__file__), f"{sys.argv[0]}.py"))
