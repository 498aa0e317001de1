"""Sentences, tables and charts made from results. Nothing here simulates."""
