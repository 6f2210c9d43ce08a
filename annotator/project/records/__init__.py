"""The open file, and the records that every other job reads and writes."""
