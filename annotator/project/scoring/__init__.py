"""Scoring a project's summaries, and making the built-in systems' own."""
