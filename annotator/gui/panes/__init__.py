"""The panes. `gui/pane_list.py` puts them in the sidebar."""
