"""The loop that tells destinations of the changes of state that gates' statuses list."""
