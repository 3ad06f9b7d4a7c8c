"""The keyboard of a Python program. src/terminal/mod.rs describes the keys and the markers."""

import atexit
import io
import os
import random
import runpy
import sys
import time
import traceback
import types
from typing import Any

with open("cardlab-keys", "rb") as file:
    start_time, has_single_keys, is_counting, has_end = map(int, file.readline().split())
    keys = file.readlines()[::-1]
key_codes = bytearray()
steps = 0


def count_line(frame: types.FrameType, event: str, _: Any) -> Any:
    """Python calls this for each new frame, and then for each line of the frames that it accepts."""
    global steps
    steps += event == "line"
    name = frame.f_code.co_filename
    return count_line if name.startswith(sys.path[0]) and name != __file__ else None


def print_steps() -> None:
    print(f"\x1e<steps {steps}>", end="", flush=True)


def wait_for(what: str) -> bytes:
    """Marks the output and takes a line. Stops the program if there is nothing more to type."""
    print(f"\x1e<{what}>", end="", flush=True)
    if not keys:
        print_steps()
        os._exit(0)
    return keys.pop()


class Keyboard(io.RawIOBase):
    """Never gives more than one line at a time, like a terminal."""

    line = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.line and (keys or not has_end):
            self.line = wait_for("line")
        taken, self.line = self.line[: len(buffer)], self.line[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)


def getch() -> bytes:
    if not key_codes and has_single_keys:
        key_codes.extend(wait_for("key").rstrip(b"\n"))
    return bytes([key_codes.pop(0)]) if key_codes else b"\r"


def system(command: Any) -> int:
    """Acts out the two commands that change what a person sees, and runs none."""
    words = str(command).lower()
    if "pause" in words:
        print("\x1e<silent pause>" if "nul" in words else "\x1e<pause>", end="")
    if "cls" in words or "clear" in words:
        print("\x1b[2J\x1b[H", end="")
    return 0


def run(name: str) -> None:
    """Runs the program in the file of this name, which is relative to this file."""
    path = os.path.normpath(os.path.join(os.path.dirname(__file__), name))
    sys.argv[0], sys.path[0] = path, os.path.dirname(path)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), encoding="utf-8")
    sys.stderr = sys.stdout
    msvcrt = sys.modules.setdefault("msvcrt", types.ModuleType("msvcrt"))
    vars(msvcrt).update(getch=getch, getwch=lambda: chr(getch()[0]), kbhit=lambda: True)
    vars(os).update(system=system)
    vars(time).update(sleep=lambda seconds: None)
    random.seed(start_time)
    atexit.register(print_steps)
    sys.settrace(count_line if is_counting else None)
    try:
        runpy.run_path(path, run_name="__main__")
    except Exception:  # noqa: BLE001
        # The outer frames are ours.
        traceback.print_exc(limit=-1, file=sys.__stderr__)
        sys.exit(1)
