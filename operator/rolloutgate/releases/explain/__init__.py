"""Finds out why a gate has not passed, and what to try."""
