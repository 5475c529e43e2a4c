"""Every change to an encounter. A command edits a draft and returns its name for Undo."""
