"""Drawing a creature's face, and choosing it."""
