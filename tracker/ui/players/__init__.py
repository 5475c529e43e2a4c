"""The player window."""
