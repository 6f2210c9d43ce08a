"""Starting a project, and its settings."""
