"""Who is in the party, by the sheets that the table already keeps?"""
