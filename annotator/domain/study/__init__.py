"""What a study is set to ask: its design, questions, scales and limits."""
