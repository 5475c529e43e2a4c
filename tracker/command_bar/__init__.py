"""The lines that the command bar and `run` take: reading, previewing and completing them."""
