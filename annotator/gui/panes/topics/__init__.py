"""The Topics pane: the article pool, and the topics that are made from it."""

from annotator.gui.panes.topics.pane import TopicsPane

__all__ = ["TopicsPane"]
