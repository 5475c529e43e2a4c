"""The fights that the program keeps, each in a journal with its undo history."""
