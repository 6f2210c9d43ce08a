"""The article pool, and the topics that are made from it."""
