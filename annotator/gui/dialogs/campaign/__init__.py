"""Assigning, sending and receiving work."""
