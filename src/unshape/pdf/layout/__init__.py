"""From the printed lines of a PDF's pages to blocks in reading order."""
