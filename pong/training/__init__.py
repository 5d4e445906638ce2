"""Build stages. Each reads files and writes files, so that it can be rerun alone."""
