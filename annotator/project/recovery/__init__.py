"""Backups, and checking, salvaging and restoring a file."""
