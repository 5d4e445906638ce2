"""The model folder: its manifest, its vocabulary and its memory-mapped tables."""
