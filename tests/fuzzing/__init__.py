"""Feeds each reader with valid samples that have been damaged at random.

A reader must answer or raise `GameError`, within a cap on time and memory.
"""
