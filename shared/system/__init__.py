"""Plumbing that knows no splats: errors, files, signals, threads, language."""
