"""`quality` and `coverage`: the metrics that read the sources too."""
