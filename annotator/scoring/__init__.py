"""Metrics and statistics: texts and numbers in, numbers out.

The four names here are the public API. The modules beside them are internal.
"""

from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.scorer import score
from annotator.scoring.statistics.orders import OrderComparison, compare_orders

__all__ = ["OrderComparison", "ScoringSettings", "compare_orders", "score"]
