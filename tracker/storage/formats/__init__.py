"""The stored files, and how older versions of them are read."""
