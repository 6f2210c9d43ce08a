"""Translated rows, the memory, and other translation tools' files."""
