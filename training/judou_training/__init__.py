"""Prepares data for, trains and exports Judou's models."""
