"""The sentence-ordering study."""
