"""Kubeconfigs, read as kubectl reads them. `rolloutgate.kube.credentials` is the way in.

The loader of the `kubernetes` package differs from kubectl in which cluster and which user it chooses, so it serves
only for a pod's service account and for the gcp auth-provider.
"""
