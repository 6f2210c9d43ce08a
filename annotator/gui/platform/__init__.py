"""This computer's side of the window: preferences, theme, keys and message boxes."""
