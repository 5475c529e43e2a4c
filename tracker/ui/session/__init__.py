"""The open fight's file, the library and the saved parties, as the window holds them."""
