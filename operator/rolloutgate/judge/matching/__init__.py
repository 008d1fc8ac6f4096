"""Step 2: from a gate's `spec.targets` to the objects that they stand for."""
