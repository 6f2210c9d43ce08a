"""Grade: the sources beside one summary, whose author is hidden."""

from annotator.gui.panes.grade.pane import GradePane

__all__ = ["GradePane"]
