"""The loop that keeps each gate's status up to date: its queue, reconciler, status writes and Events."""
