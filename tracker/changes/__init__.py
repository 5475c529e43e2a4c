"""What each kind of change does to a fight. Play and corrections both apply them here."""
