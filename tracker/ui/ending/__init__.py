"""What is shown when a fight is over."""
