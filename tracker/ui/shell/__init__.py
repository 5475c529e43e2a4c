"""The frame that features plug into."""
