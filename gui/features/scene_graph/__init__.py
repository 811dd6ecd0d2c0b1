"""A mission as a web: its board, its clues and routes, and what the players must learn."""
