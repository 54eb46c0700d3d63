"""The values that a game is made of, and the forms in which rules are declared. No rule is here."""
