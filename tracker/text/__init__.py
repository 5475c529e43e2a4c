"""Values as words, for the window, the command line and exports. All of it is plain text."""
