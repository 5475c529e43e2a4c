"""The top bar and the View menu."""
