"""The operator: `process.py` puts it together, and `handlers.py` is where a watch event enters it."""
