"""X11. Only `backend` may be imported on another system."""
