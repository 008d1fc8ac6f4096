"""The examples in docs/python.md."""

import re

from hack.tools import ROOT

PAGE = (ROOT / "docs/python.md").read_text()


def section(heading):
    return PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def example(heading):
    (code,) = re.findall(r"```python\n(.*?)```", section(heading), re.DOTALL)
    return code
