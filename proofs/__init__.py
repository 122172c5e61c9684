"""Classic results, each proved by a script. `python -m proofs [NAME]` runs them and prints their arguments.

A script states its claims, has the library produce certificates, and has the independent checker verify them.
The run ends with a table of the claims in the sources, to which each script adds its `ROWS`.
"""
