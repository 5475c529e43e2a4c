"""The logs of versions 1 and 2, which held no changes, read as version 3."""
