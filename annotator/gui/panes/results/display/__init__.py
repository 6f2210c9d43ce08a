"""How tables, charts and sentences are shown, whichever tab they are in."""
