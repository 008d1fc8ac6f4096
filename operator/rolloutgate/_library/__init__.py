"""The Python API that `rolloutgate` exports: arguments in, plain results out. The work is done in `releases`."""
