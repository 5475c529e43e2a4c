"""Reading JSON as people type it."""
