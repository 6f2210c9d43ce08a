"""The Overview pane: the whole campaign for its organizer, their own part for a volunteer."""

from annotator.gui.panes.overview.pane import OverviewPane

__all__ = ["OverviewPane"]
