"""The loop that makes, updates and deletes a gate for each release that an adoption policy covers."""
