"""Anyone's study as tables: sources, references, summaries, ratings and scores, in any shape."""
