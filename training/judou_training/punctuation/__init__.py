"""Prepares the corpus, and trains, exports and fine-tunes the punctuation model."""
