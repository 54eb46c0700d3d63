"""The five factions of the base game. Each file declares its mat and its abilities."""
