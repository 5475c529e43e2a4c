"""The library, parties and prepared encounters."""
