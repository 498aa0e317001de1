"""How many Conditions should my villain have?"""
