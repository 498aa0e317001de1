"""What does one such scene look like, roll by roll?"""
