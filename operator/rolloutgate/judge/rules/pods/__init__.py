"""What can be wrong with a pod, and when it counts as stable."""
