"""The kinds of work. Each is a module with its body and its `TYPE`, and a line in `Kind`."""
