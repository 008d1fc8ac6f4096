"""The loop that keeps each gate's status up to date: its queue, its reconciler, and the Events that it records."""
