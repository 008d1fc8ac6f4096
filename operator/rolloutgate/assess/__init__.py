"""One gate against a live cluster: gather what it depends on, judge it, and confirm a new verdict."""
