"""MultiLing Annotator. The public API is what this package and `annotator.scoring` export."""

from annotator.domain.errors import AnnotatorError

__all__ = ["AnnotatorError", "__version__"]
__version__ = "2.0.0"
