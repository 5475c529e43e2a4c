"""Recovery copies and backups."""
