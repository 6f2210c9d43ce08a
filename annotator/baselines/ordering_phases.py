"""The three phases that the orderers combine: topics, time and precedence."""

import datetime
from collections.abc import Sequence
from itertools import chain, groupby

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from annotator.baselines.source_sentences import SourceArticle, SourceSentence
from annotator.baselines.terms import closeness, cosines, count_terms
from annotator.text.words import content_words

SAME_TOPIC_DISTANCE = 0.3
_TIE = 1e-9


class OrderingInput:
    """Sentences to order, with the term frequencies of each, its precedents and every article."""

    def __init__(
        self, sentences: Sequence[SourceSentence], articles: Sequence[SourceArticle], language: str
    ) -> None:
        self.sentences = sentences
        self.dates = [article.date or datetime.date.max for article in articles]
        words = [[content_words(text, language) for text in a.sentences] for a in articles]
        bags = count_terms(
            [content_words(sentence.text, language) for sentence in sentences]
            + [list(chain(*words[s.article][: s.position])) for s in sentences]
            + [list(chain(*article)) for article in words]
        )
        count = len(sentences)
        self.own, self.precedents = bags[:count], bags[count : 2 * count]
        self.articles = bags[2 * count :]

    def topics(self) -> list[int]:
        """Each article's cluster, by single link. Clusters are numbered by their earliest date."""
        near = cosines(self.articles, self.articles) > 1 - SAME_TOPIC_DISTANCE + _TIE
        _, labels = connected_components(near, directed=False)
        earliest_first = labels[sorted(range(len(labels)), key=self.dates.__getitem__)]
        numbers = {label: number for number, label in enumerate(dict.fromkeys(earliest_first))}
        return [numbers[label] for label in labels]

    def by_time(self, topics: Sequence[int]) -> list[int]:
        def period(index: int) -> tuple[int, datetime.date]:
            article = self.sentences[index].article
            return topics[article], self.dates[article]

        def place(index: int) -> tuple[int, int]:
            return self.sentences[index].article, self.sentences[index].position

        placed: list[int] = []
        indexes = sorted(range(len(self.sentences)), key=lambda i: (period(i), place(i)))
        for _, same_day in groupby(indexes, period):
            queues = [list(run) for _, run in groupby(same_day, lambda i: place(i)[0])]
            while queues := [queue for queue in queues if queue]:
                likeness = closeness(self.own[[queue[0] for queue in queues]], self._bag(placed))
                placed.append(queues[int(likeness.argmax())].pop(0))
        return placed

    def by_precedence(self, chronological: list[int]) -> list[int]:
        steps = 1 - cosines(self.precedents, self.own)
        opens_article = np.array([sentence.position == 0 for sentence in self.sentences])
        placed: list[int] = []
        waiting = chronological
        while waiting:
            direct = np.where(opens_article, 0, 1 - closeness(self.precedents, self._bag(placed)))
            path = _cheapest_path(direct[waiting], steps[np.ix_(waiting, waiting)])
            placed += [waiting[step] for step in reversed(path)]
            waiting = [index for step, index in enumerate(waiting) if step not in path]
        return placed

    def _bag(self, indexes: list[int]) -> NDArray[np.float64]:
        total: NDArray[np.float64] = self.own[indexes].sum(axis=0)
        return total


def _cheapest_path(direct: NDArray[np.float64], steps: NDArray[np.float64]) -> list[int]:
    """From sentence 0 back to the placed text, by Bellman-Ford. Ties go direct."""
    costs, through = direct.copy(), np.full(len(direct), -1)
    while True:
        offers = steps + costs
        cheaper = offers.min(axis=1) < costs - _TIE
        if not cheaper.any():
            break
        through[cheaper] = offers.argmin(axis=1)[cheaper]
        costs[cheaper] = offers.min(axis=1)[cheaper]
    path = [0]
    while through[path[-1]] >= 0:
        path.append(int(through[path[-1]]))
    return path
