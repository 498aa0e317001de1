"""The command line and the workbench: thin calls of the studies."""
