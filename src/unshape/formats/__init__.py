"""Text, Markdown, HTML and DOCX to blocks."""
