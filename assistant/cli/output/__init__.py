"""Results as text, JSON and annotated pictures."""
