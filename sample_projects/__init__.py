"""The sample project, shipped inside the package."""
