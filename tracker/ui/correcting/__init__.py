"""Correcting and taking back entries of the log, from the log and from the result banner."""
