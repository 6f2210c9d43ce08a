"""One module a file format: bytes in, plain values out, and back."""
