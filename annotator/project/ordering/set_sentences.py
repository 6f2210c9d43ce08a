"""Where the sentences of an ordering study come from: a topic's sources, or a summary."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.baselines.extraction import pick_sentences
from annotator.baselines.source_sentences import SourceArticle, SourceSentence
from annotator.domain.catalogue import Document, Item, Picked, Reading, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.project.records import documents, systems
from annotator.project.records.handle import Project
from annotator.project.vectors import installed_vectors
from annotator.store.transaction import Transaction
from annotator.text.sentences import split_sentences

DEFAULT_RATE = 0.1


@dataclass(frozen=True)
class Sources:
    """A topic's documents in one language, in date order and without title and date lines."""

    documents: Sequence[Document] = ()
    articles: Sequence[SourceArticle] = ()

    def sentences(self) -> list[Picked]:
        return [
            Picked(text, document.id, position)
            for document, article in zip(self.documents, self.articles, strict=True)
            for position, text in enumerate(article.sentences)
        ]

    def placed(self, sentences: Sequence[Picked]) -> list[SourceSentence]:
        """As the orderers take them. One that no document holds is in article -1."""
        numbers = {document.id: n for n, document in enumerate(self.documents)}
        return [
            SourceSentence(s.text, numbers.get(s.document_id, -1), s.position) for s in sentences
        ]


@dataclass(frozen=True)
class Material:
    """Sentences that are not a set yet."""

    topic_id: str
    language: str
    name: str
    sentences: tuple[Picked, ...]
    summary_id: str = ""

    @property
    def from_sources(self) -> bool:
        return all(sentence.document_id for sentence in self.sentences)


def sources(project: Project, topic_id: str, language: str) -> Sources:
    """Empty while any document is not fully translated."""
    with project.read() as tx:
        found = documents.of_topic(tx, topic_id)
        readings = documents.readings(tx, found, language)
        if not all(reading.complete for reading in readings):
            return Sources()
        articles = [
            SourceArticle(_body_sentences(tx, reading), document.date)
            for document, reading in zip(found, readings, strict=True)
        ]
    return Sources(found, articles)


def ready_sources(project: Project, topic_id: str, language: str) -> Sources:
    found = sources(project, topic_id, language)
    if not found.sentences():
        with project.read() as tx:
            code, is_empty = tx.get(Topic, topic_id).code, not documents.of_topic(tx, topic_id)
        cause = (
            "has no documents"
            if is_empty
            else f"is not fully translated into {language_name(language)}"
        )
        raise AnnotatorError(f"Topic {code} {cause} yet, so it has no sentences to choose from.")
    return found


def _body_sentences(tx: Transaction, reading: Reading) -> tuple[str, ...]:
    topic_id = tx.get(Document, reading.document_id).topic_id
    if reading.language == documents.language_of(tx, topic_id):
        whole = documents.sentences_of(tx, reading.document_id)
    elif reading.body == reading.text:  # not aligned, so its heading is not known yet
        _, whole = documents.split(reading.document_id, reading.text, reading.language)
    else:
        return tuple(split_sentences(reading.body, reading.language))
    return tuple(sentence.text for sentence in whole if not sentence.heading)


def picked(topic_id: str, language: str, sentences: Sequence[Picked]) -> Material:
    return Material(topic_id, language, "Picked by hand", tuple(sentences))


def extracted(
    project: Project, topic_id: str, language: str, rate: float = DEFAULT_RATE
) -> Material:
    """That share of the sources' sentences: by WETS with word vectors, else by the centroid."""
    found = ready_sources(project, topic_id, language)
    loaded = (
        installed_vectors.load_vectors(language)
        if installed_vectors.has_vectors(language)
        else None
    )
    sentences = tuple(
        Picked(s.text, found.documents[s.article].id, s.position)
        for s in pick_sentences(found.articles, language, rate, loaded)
    )
    name = f"{rate * 100:g}% by {'WETS' if loaded else 'centroid'}"
    return Material(topic_id, language, name, sentences)


def summaries(project: Project, topic_id: str, language: str) -> list[systems.Peer]:
    with project.read() as tx:
        return systems.peers(tx, language, topic_id=topic_id)


def summary_name(peer: systems.Peer) -> str:
    return f"Model summary {peer.author}" if peer.is_model else f"Summary by {peer.author}"


def of_summary(project: Project, item_id: str) -> Material:
    """A summary's sentences. Those copied from a source are traced to their earliest document."""
    with project.read() as tx:
        item = tx.find(Item, id=item_id)
        peers = systems.peers(tx, item.language, id=item_id) if item else []
    if not item or not peers:
        raise AnnotatorError("That summary has been withdrawn, or is being rewritten.")
    known = reversed(sources(project, item.topic_id, item.language).sentences())
    places = {tuple(s.text.split()): (s.document_id, s.position) for s in known}
    sentences = tuple(
        Picked(text, *places.get(tuple(text.split()), ("", 0)))
        for text in split_sentences(item.text, item.language)
    )
    return Material(item.topic_id, item.language, summary_name(peers[0]), sentences, item_id)
