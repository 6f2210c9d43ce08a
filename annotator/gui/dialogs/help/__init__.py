"""The manual and the shortcuts."""
