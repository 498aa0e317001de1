"""Each study's result as a picture: a module with `chart(result)`, named for its topic."""
