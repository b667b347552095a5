"""Index a folder in SQLite FTS5, and print the passage that best answers a question, with where it is from.

python examples/ask.py examples/persian "چند كتاب ميتواند امانت ببرد؟"
"""

import sqlite3
import sys

import unshape


def main(folder: str, question: str) -> None:
    index = sqlite3.connect(":memory:")
    # The vowel signs of Indic scripts are marks, at which FTS5 would otherwise split words.
    index.execute("""
        CREATE VIRTUAL TABLE passages USING fts5(
            folded, text UNINDEXED, file UNINDEXED, page UNINDEXED, section UNINDEXED,
            tokenize = "unicode61 categories 'L* M* N*'")
    """)
    for document in unshape.load_many(folder):
        if isinstance(document, unshape.UnshapeError):
            print(f"skipped {document}", file=sys.stderr)
            continue
        for chunk in unshape.chunk(document, max_size=500):
            row = unshape.fold(chunk.text), chunk.text, document.source, chunk.pages[0], " > ".join(chunk.section_path)
            index.execute("INSERT INTO passages VALUES (?, ?, ?, ?, ?)", row)

    # Quoted, so that nothing in the question is taken for FTS5 syntax.
    query = " OR ".join('"' + word.replace('"', '""') + '"' for word in unshape.fold(question).split()) or '""'
    best = index.execute("SELECT * FROM passages WHERE folded MATCH ? ORDER BY rank LIMIT 1", [query]).fetchone()
    if best is None:
        sys.exit("no passage has any of those words")
    _, text, file, page, section = best
    print(f"{text}\n\nfile: {file}\npage: {page}\nsection: {section}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
