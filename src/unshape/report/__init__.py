"""A web page that shows what was read beside what is printed."""
