"""Built-in summarizers and sentence orderers."""
