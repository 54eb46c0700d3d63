"""Running a ruleset: setting up, playing, checking, and what each player may see."""
