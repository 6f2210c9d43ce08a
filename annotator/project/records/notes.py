"""A person's private marks on a topic's documents."""

from annotator.domain.bodies import Note
from annotator.domain.work import Answer


def combined(answer: Answer) -> Note:
    """Notes that were made on two laptops are all kept, so nobody has to settle them."""
    notes = [head.read(Note) for head in answer.heads]
    return Note(
        "\n\n".join(dict.fromkeys(note.text for note in notes if note.text)),
        tuple(dict.fromkeys(id for note in notes for id in note.read)),
        tuple(dict.fromkeys(mark for note in notes for mark in note.highlights)),
        any(note.confirmed for note in notes),
    )


def highlight_spans(note: Note, document_id: str, text: str) -> list[tuple[int, int]]:
    """Where the highlights are now. One whose words have moved is looked for again."""
    spans = []
    for id, offset, passage in note.highlights:
        if id == document_id:
            start = offset if text.startswith(passage, offset) else text.find(passage)
            if start >= 0:
                spans.append((start, start + len(passage)))
    return spans


def toggled_highlight(
    note: Note, document_id: str, text: str, span: tuple[int, int]
) -> tuple[tuple[str, int, str], ...]:
    """The highlights without those that the span touches or, if it touches none, with the span."""
    spans = highlight_spans(note, document_id, text)
    kept = [(start, end) for start, end in spans if end < span[0] or start > span[1]]
    if len(kept) == len(spans) and span[0] < span[1]:
        kept.append(span)
    others = (mark for mark in note.highlights if mark[0] != document_id)
    return (*others, *((document_id, start, text[start:end]) for start, end in kept))
