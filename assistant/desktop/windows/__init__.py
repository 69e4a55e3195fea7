"""Windows. Only `backend` may be imported on another system."""
