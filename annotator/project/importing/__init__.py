"""Every kind of import. `imports` is the door."""
