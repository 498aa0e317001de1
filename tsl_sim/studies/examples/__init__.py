"""The files that ship with the package, to run as they are or to copy and edit."""
