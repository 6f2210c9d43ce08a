"""Word vector files."""
