"""Small widgets that every pane shares, each avoiding one of Qt's pitfalls."""
