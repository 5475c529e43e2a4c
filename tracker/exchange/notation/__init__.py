"""The written form of what a sheet holds, shared by stat blocks and table cells."""
