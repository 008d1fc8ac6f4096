"""Runs the parts of the benchmark. Exits with 1 if a figure misses its target."""

import argparse
import subprocess
import sys

import uvloop

from hack.bench import adoption, burst, churn, scale, tenants
from hack.bench.report import Report
from hack.processes import interrupt_on_termination
from hack.tools import run_main

_PARTS = ("scale", "tenants", "adoption", "burst", "churn", "peers")


def main() -> int:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("part", nargs="?", choices=_PARTS, help="if not scale, tenants and adoption")
    parser.add_argument("--full", action="store_true", help="5,000 gates, 30 minutes of churn, or peers to the end")
    parser.add_argument("--largest", action="store_true", help="go on to 15,000 gates, which takes 16 GB of memory")
    asked = parser.parse_args()
    interrupt_on_termination()
    if asked.part == "peers":
        subprocess.run([sys.executable, "-m", "hack.debian"], check=True)
        peers = [sys.executable, "-m", "hack.bench.peers", *["--full"] * asked.full]
        return subprocess.call([sys.executable, "-m", "hack.realnode", *peers])
    report = Report()
    if asked.part in ("scale", None):
        uvloop.run(scale.run(report, scale.LARGEST if asked.largest else scale.FULL if asked.full else scale.QUICK))
    if asked.part in ("tenants", None):
        uvloop.run(tenants.run(report))
    if asked.part in ("adoption", None):
        uvloop.run(adoption.run(report))
    if asked.part == "burst":
        uvloop.run(burst.run(report))
    if asked.part == "churn":
        uvloop.run(churn.run(report, *((500, 30) if asked.full else (50, 3))))
    return int(bool(report.missed))


if __name__ == "__main__":
    run_main(main)
