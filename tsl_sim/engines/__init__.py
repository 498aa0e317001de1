"""Four ways to answer the rules' requests: sampling, exact, solving and replay."""
