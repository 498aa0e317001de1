"""Over many sessions: who advances, do Conditions spiral, and how do Strings and foes change?"""
