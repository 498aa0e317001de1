"""How does the answer change across a grid of settings?"""
