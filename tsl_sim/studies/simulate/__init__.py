"""How long does this scene last, what does it cost, and how can it go wrong?"""
