"""Prints each figure as it is measured, beside its target."""

import os
import platform
import re
from pathlib import Path


class Report:
    """One run's output, and the targets that it missed."""

    def __init__(self) -> None:
        self.missed: list[str] = []
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        cores = len(os.sched_getaffinity(0))
        print(f"{cores} cores of {model[1] if model else platform.machine()}, Python {platform.python_version()}")

    def heading(self, words: str) -> None:
        print(f"\n{words}", flush=True)

    def figure(self, what: str, value: float, unit: str, *, most: float | None = None, detail: str = "") -> None:
        verdict = "" if most is None else f"{'ok' if value <= most else 'MISSED'}: at most {most:g}{unit}"
        if most is not None and value > most:
            self.missed.append(what)
        print(f"  {what:<48} {f'{round(value, 2):g}{unit}':>11}  {verdict:<24} {detail}".rstrip(), flush=True)
