#!/usr/bin/env python3
"""Type the autopilot's keys into the original atc, and see that the same planes come home.

Usage: original_atc.py THEORYCRAFT ORIGINAL FIELD...
"""

import fcntl
import json
import os
import pty
import re
import select
import struct
import subprocess
import sys
import tempfile
import termios

import pyte

PLANES = 200


def original(program: str, field: str, keys: bytes, updates: int) -> tuple[int, int]:
    """The clock and the planes safe that the original shows after these keys."""
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    master, device = pty.openpty()
    fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    command = [program, "-g", field, "-r", "1"]
    game = subprocess.Popen(command, stdin=device, stdout=device, stderr=device, env={"TERM": "vt100"})
    shown = (0, 0)
    try:
        while shown[0] < updates:
            readable, writable, _ = select.select([master], [master] if keys and shown[0] else [], [], 0.9)
            if readable:
                stream.feed(os.read(master, 65536))
                if panel := re.search(r"Time: (\d+) +Safe: (\d+)", screen.display[0]):
                    shown = (int(panel[1]), int(panel[2]))
            elif writable:
                keys = keys[os.write(master, keys[:64]) :]
            elif shown[0]:
                break
        while select.select([master], [], [], 0.2)[0]:
            stream.feed(os.read(master, 65536))
        clock, safe = re.findall(r"Time: (\d+) +Safe: (\d+)", screen.display[0])[0]
        return int(clock), int(safe)
    finally:
        # Killed outright, so that it logs no score.
        game.kill()
        game.wait()


def main() -> int:
    binary, program, *fields = sys.argv[1:]
    agree = 0
    for field in fields:
        with tempfile.NamedTemporaryFile() as keys:
            flags = f"-g {field} -r 1 --planes {PLANES} --keys {keys.name} --format json"
            ours = json.loads(subprocess.check_output([binary, "atc", "autopilot", *flags.split()]))
            with open(keys.name, "rb") as file:
                theirs = original(program, field, file.read(), ours["updates"])
        if theirs == (ours["updates"], ours["safe"]) and ours["safe"] >= PLANES:
            agree += 1
        else:
            print(f"{field}: the original shows {theirs}, and the autopilot reports {ours}")
    print(f"{agree} of {len(fields)} games bring the same planes home in the original")
    return 0 if fields and agree == len(fields) else 1


if __name__ == "__main__":
    sys.exit(main())
