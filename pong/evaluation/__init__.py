"""Measuring scorers: the paper's pseudo-disambiguation test, and agreement with people."""
