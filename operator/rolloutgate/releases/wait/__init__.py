"""Waits for a verdict: from an operator for gates, or from a judge in this process for objects."""
