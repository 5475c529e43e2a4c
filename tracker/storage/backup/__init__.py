"""All that the GM has, in one file that restores on another computer."""
