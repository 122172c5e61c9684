"""Writes the worked solution of a game on two intervals.

The solver's answer is known, and its shape chooses the argument: `points` for single numbers, `ties` where they meet at
a jump, and `densities`. Every step that is printed has been confirmed exactly, and a step that cannot be is left out.
`verification` then tries both strategies against every reply, which alone is the proof. `worked` leads.
"""
