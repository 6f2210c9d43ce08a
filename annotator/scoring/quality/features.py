"""`quality`: a weighted mean of features from 0 to 1, in six named parts."""

import numpy as np
from numpy.typing import ArrayLike

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, ratio
from annotator.scoring.quality import content
from annotator.scoring.quality.findings import Findings
from annotator.scoring.quality.part import Part, combined

# A feature weighs 1 over its spread: its standard deviation among one topic's system summaries of
# MultiLing 2011. So each has the same say, and no grade went into the weights. Those systems
# copied whole sentences, which left "pairs" little spread, so that one is SummEval's.
_PARTS = {
    "Content": (
        "It holds what matters, and is not too short.",
        {"recall": 0.062, "length": 0.090},
    ),
    "Focus": (
        "It keeps to what matters, and no sentence strays.",
        {"precision": 0.080, "relevance": 0.109, "weakest": 0.305},
    ),
    "Order": (
        "It opens and goes on as the model summaries and the sources do.",
        {"opening": 0.057, "order": 0.172, "flow": 0.232},
    ),
    "Whole sentences": (
        "They are not cut off, very short or list items.",
        {"whole": 0.119, "full": 0.094},
    ),
    "No repetition": ("No run of words comes twice.", {"new": 0.023}),
    "Support": (
        "Its word pairs and numbers occur in the sources or the model summaries.",
        {"pairs": 0.117, "numbers": 0.119},
    ),
}
# One sentence has no flow to judge, and gets about what summaries usually do.
_FLOW_OF_ONE_SENTENCE = 0.3
# As if there were two good numbers more, so that a lone number does not decide.
_SPARE_NUMBERS = 2
# Below this cosine to any known sentence, a sentence adds less to the length: padding must not pay.
_ON_TOPIC = 0.3


def quality(batch: Batch) -> Floats:
    return combined(parts(batch))


def parts(batch: Batch) -> list[Part]:
    features = _features(batch.shared(Findings))
    weights = {
        name: {feature: 1 / spread for feature, spread in spreads.items() if feature in features}
        for name, (_, spreads) in _PARTS.items()
    }
    total = sum(sum(own.values()) for own in weights.values())
    return [
        Part(
            name,
            _PARTS[name][0],
            sum(own.values()) / total,
            np.average([features[feature] for feature in own], 0, list(own.values())),
        )
        for name, own in weights.items()
    ]


def _features(found: Findings) -> dict[str, Floats]:
    passages = found.passages
    count = len(passages.texts) - passages.known

    def total(values: ArrayLike) -> Floats:
        return np.bincount(found.candidate, np.asarray(values, float), count).astype(float)

    sentences = total(np.ones(len(found.candidate)))
    first = np.diff(found.candidate, prepend=-1) > 0
    weakest = np.ones(count)
    np.minimum.at(weakest, found.candidate, found.likeness.max(axis=1))
    flow = ratio(total(found.follows), sentences - 1)
    features = {
        "precision": content.precision(passages),
        "relevance": ratio(total(found.likeness[:, : passages.guides].max(axis=1)), sentences),
        "weakest": weakest,
        "opening": total(found.like_opening.mean(axis=1) * first),
        "order": 1 - ratio(total(found.reversed_pairs), total(found.pairs)),
        "flow": np.where(sentences == 1, _FLOW_OF_ONE_SENTENCE, flow),
        "whole": ratio(total(~found.broken), sentences),
        "full": ratio(total(np.minimum(ratio(2 * found.words, found.usual_words), 1)), sentences),
        "new": 1 - ratio(total(found.repeated_triples), total(found.triples)),
        "pairs": ratio(total(found.known_word_pairs), total(found.words + 1)),
        "numbers": 1 - total(found.unsupported_numbers) / (total(found.numbers) + _SPARE_NUMBERS),
    }
    if passages.references:
        usual = passages.lengths[: passages.starts[passages.references]].sum() / passages.references
        on_topic = np.minimum(found.likeness.max(axis=1) / _ON_TOPIC, 1)
        features["length"] = np.minimum(ratio(total(found.words * on_topic), usual), 1)
        features["recall"] = content.share_of_references(passages)
    else:
        features["recall"] = content.share_of_sources(passages)
    return {name: values * (sentences > 0) for name, values in features.items()}
