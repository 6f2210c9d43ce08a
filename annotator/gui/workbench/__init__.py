"""What the working panes are built from."""
