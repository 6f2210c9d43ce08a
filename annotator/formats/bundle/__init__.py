"""The corpus bundle."""
