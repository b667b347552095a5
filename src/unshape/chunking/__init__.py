"""Cutting a document into pieces of a size for retrieval."""
