"""Frozen values: what a creature, an encounter and its log are. No rules live here."""
