"""Exact numbers: reading them, computing with them and writing them."""
