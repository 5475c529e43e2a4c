"""The one home for fights, campaigns and characters."""
