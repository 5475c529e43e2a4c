"""Fifth-edition creatures. Each container is read into a Block, and that into a sheet."""
