"""TMX, XLIFF and two-column sheets."""
