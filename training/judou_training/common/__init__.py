"""What the punctuation model, its baselines and the classifiers share."""
