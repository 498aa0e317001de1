"""Is this move or playbook fair, and if not, what would mend it?"""
