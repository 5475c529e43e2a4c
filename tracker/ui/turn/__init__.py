"""The Turn panel, and the actions that move a fight along."""
