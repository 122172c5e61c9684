"""What every kind of game, and every solution, has in common."""
