"""Fresh exercises with pleasant answers."""
