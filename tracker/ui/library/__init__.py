"""The library of creatures, and the parties."""
