"""How well can this scene be played, and by what rules of thumb?"""
