"""Index Card RPG, with ArcanaPunk."""
