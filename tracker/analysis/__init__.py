"""What is likely to happen: exact odds, simulated fights and difficulty. It changes nothing."""
