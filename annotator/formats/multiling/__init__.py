"""The folder layout of the MultiLing 2011 corpus, and input for ROUGE-1.5.5."""
