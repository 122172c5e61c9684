"""Exact linear programming: guess a basis in floating point, solve it exactly, check it, and repair it if need be.

`minimax` solves the dense problem "minimise the greatest entry of A y over distributions y".
`sparse` solves a general sparse programme. `tableau` pivots over any ordered ring.
"""
