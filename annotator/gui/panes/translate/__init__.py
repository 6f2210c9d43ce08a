"""Translate: source sentences and their translations in aligned rows."""

from annotator.gui.panes.translate.pane import TranslatePane

__all__ = ["TranslatePane"]
