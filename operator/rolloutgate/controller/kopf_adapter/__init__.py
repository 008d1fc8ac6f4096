"""What adapts kopf."""
