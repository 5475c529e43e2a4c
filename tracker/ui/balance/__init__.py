"""The Balance view."""
