"""A game that goes on, which is stored as a record or else as JSON."""
