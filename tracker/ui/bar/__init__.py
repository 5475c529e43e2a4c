"""The command bar, the palette and the shortcut sheet."""
