"""Dice notation, and the sources that rolls come from."""
