"""Play a fight to its end, fast: the real rules answer each question once, and it is kept."""
