"""The Combat log pane and its actions."""
