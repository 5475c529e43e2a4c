"""Import, export and printing."""
