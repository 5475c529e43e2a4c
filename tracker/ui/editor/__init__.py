"""The creature editor, the house rules and the GM's conditions."""
