"""Fifth-edition prose, which every container of such creatures has in common."""
