"""Which encounter is open, and keeping it safe."""
