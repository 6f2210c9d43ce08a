"""A regular package, or the stray `tests` that rouge-metric installs would hide this one."""
