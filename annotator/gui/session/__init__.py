"""An open file as the window uses it: saving, drafts and background jobs."""
