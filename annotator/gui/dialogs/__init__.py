"""Dialogs that belong to no single pane."""
