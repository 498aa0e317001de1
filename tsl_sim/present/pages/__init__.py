"""Each study's result in words and tables: a module with `page(result)`, named for its topic."""
