"""Extraction over more documents than fit in memory: in chunks, resumable, and optionally on Ray."""
