"""Trains the sentiment, review and other text classifiers."""
