"""Worked solutions, as they are taught."""
