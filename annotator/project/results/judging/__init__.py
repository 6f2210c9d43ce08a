"""The results of comparisons, of marked errors and of the checks on graders."""
