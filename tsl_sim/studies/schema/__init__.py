"""The JSON Schema of tsl-sim files, for an editor to complete and check them."""
