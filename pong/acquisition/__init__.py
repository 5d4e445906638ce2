"""What can be learned about a word from its counts: association, similarity and more."""
