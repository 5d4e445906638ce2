"""Text goes in here: readers, the tokeniser, the tagger and collapsed dependencies."""
