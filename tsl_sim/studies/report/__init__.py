"""What is there to say about this file, on one page?"""
