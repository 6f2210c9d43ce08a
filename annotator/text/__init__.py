"""Text in any script: decoding, sentences, tokens, length and alignment."""
