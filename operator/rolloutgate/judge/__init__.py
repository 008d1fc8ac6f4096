"""The pure judge: a gate, a snapshot and the time go in; the next status comes out.

`gate.judge` is the entry point. The folders are its steps: objects, matching, rules, clocks, status.
"""
