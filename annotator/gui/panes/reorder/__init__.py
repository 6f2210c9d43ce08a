"""Reorder: judging and correcting the order of sentences, and arranging shuffled ones."""

from annotator.gui.panes.reorder.pane import ReorderPane

__all__ = ["ReorderPane"]
