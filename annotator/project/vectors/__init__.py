"""Word vectors on this computer."""
