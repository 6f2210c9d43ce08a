"""The manual, shipped inside the package for the Help menu."""
