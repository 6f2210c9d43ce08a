"""Sentences with their place in the sources, as the orderers take them."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class SourceSentence:
    text: str
    article: int  # index into the articles
    position: int  # index into that article's sentences


@dataclass(frozen=True)
class SourceArticle:
    sentences: tuple[str, ...]  # without the title and date lines
    date: datetime.date | None
