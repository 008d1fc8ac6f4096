"""`-o markdown`, for a CI job's summary or a comment."""
