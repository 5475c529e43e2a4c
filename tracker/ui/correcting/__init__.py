"""Reverting and correcting entries of the log, from the log and from the result banner."""
