#!/usr/bin/env python3
"""Fly every listed atc field on seeds 1 to 3, and fail on a loss or on hoarded planes."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

BINARY = os.environ.get("THEORYCRAFT_BINARY", Path(__file__).resolve().parent.parent / "target/release/theorycraft")
ATC = [str(BINARY), "atc"]
SLOWEST_PACE = 1.25


def atc(*words: str) -> str:
    return subprocess.run([*ATC, *words], capture_output=True, text=True, check=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--planes", default="100000")
    planes = parser.parse_args().planes
    print("| Field | Games lost of 3 | Updates a plane | Against `newplane` | Most in the air |")
    print("| --- " * 5 + "|")
    failures = 0
    for field in atc("-l").splitlines()[1:]:
        field = field.strip()
        newplane = json.loads(atc("check", field, "--format=json"))["map"]["newplane"]
        flown = json.loads(atc("autopilot", "-g", field, "-r1", "--games=3", "--planes", planes, "--format=json"))
        pace = max(game["updates"] / max(game["safe"], 1) for game in flown["games"])
        most = max(game["most_flying"] for game in flown["games"])
        print(f"| `{field}` | {flown['lost']} | {pace:.2f} | {pace / newplane:.2f} × | {most} |", flush=True)
        failures += flown["lost"] > 0 or pace > SLOWEST_PACE * newplane
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
