"""The stat block, as Play, the library and import previews draw it."""
