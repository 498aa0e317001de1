"""Checking a file: its mistakes, and what in it is legal but probably not meant."""
