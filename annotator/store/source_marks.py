"""Tells that a topic's documents read as they did, at a small part of the cost of reading them."""

from annotator.domain.ids import digest
from annotator.store.transaction import Transaction

_QUERY = """
SELECT id, number, date, topic_language,
    (SELECT group_concat(printf('%s %d %d %s%s', id, position, heading, text, after))
        FROM sentences WHERE document_id = own.id AND NOT retired),
    (SELECT group_concat(printf('%d %s %s %s', position, sentence_ids, head, state))
        FROM segments LEFT JOIN slots USING (id)
        WHERE document_id = own.id AND segments.language = :language AND NOT segments.retired)
FROM (
    SELECT documents.*, topics.language AS topic_language
    FROM documents JOIN topics ON topics.id = topic_id WHERE topic_id = :topic AND NOT removed
) AS own
"""


def source_mark(tx: Transaction, topic_id: str, language: str) -> str:
    """It changes with anything that the documents' texts or their order depend on."""
    rows = tx.connection.exec_driver_sql(_QUERY, {"topic": topic_id, "language": language})
    return digest(topic_id, language, list(map(tuple, rows.all())))
