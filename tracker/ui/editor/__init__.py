"""The creature editor, and the forms that the rules editor is made of too."""
