"""Combat cards, encounters, Factory cards and objectives."""
