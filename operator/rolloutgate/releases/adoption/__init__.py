"""Works out which workloads make up a release, and the gate that an adoption policy gives them."""
