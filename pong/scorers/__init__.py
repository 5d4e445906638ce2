"""Models of selectional preference, all behind the `Scorer` protocol."""
