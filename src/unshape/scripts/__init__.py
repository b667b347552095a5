"""What a writing system knows, as pure functions with no file format in them."""
