"""Step 4: attempts, grace periods and deadlines, which turn findings into Passed, Failed or Degraded."""
