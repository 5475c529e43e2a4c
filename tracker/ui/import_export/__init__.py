"""One way in for any file or paste, and one way out for whatever is selected."""
