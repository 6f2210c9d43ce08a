"""The Results pane. A new tab is a module here and a line in `pane.TABS`."""

from annotator.gui.panes.results.pane import ResultsPane

__all__ = ["ResultsPane"]
