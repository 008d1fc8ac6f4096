"""What the command line, the Python API and the operator do with a release. It returns data, and prints nothing."""
