"""From the manifests of a release to the targets of a gate."""
