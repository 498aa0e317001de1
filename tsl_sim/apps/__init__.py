"""The command line and the web page: thin calls of the studies."""
