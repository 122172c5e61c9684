"""Checks many answers at once: a class's, or a book's."""
