"""Sending packets, and merging people's returns."""
