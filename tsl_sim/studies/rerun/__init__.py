"""Do the numbers on this page still hold?"""
