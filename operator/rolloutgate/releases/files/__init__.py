"""Reads Kubernetes objects from files, as kubectl would."""
