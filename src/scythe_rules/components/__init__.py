"""The game's pieces as data: their names, the board, the mats and the cards."""
