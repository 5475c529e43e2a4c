"""What the GM keeps between fights."""
