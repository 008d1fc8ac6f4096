"""What the operator tells about itself: metrics, health endpoints and logs."""
