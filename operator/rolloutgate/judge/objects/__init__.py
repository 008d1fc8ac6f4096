"""Step 1: Kubernetes objects, trimmed to what the judge reads, and the snapshot that holds them."""
