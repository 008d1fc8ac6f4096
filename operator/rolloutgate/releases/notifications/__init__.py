"""What is sent to each type of destination, and how. The operator and `rolloutgate notify-test` both use it."""
