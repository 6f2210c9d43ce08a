"""Testing the metrics themselves: on negative examples, and against the graders."""
