"""Icons and templates, shipped inside the package."""
