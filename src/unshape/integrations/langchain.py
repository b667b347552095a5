"""A LangChain loader."""

from collections.abc import Iterator
from typing import Any

from langchain_core.document_loaders import BaseLoader
from langchain_core.documents import Document

from ..batch.folders import Paths
from .passages import Split, Splitter, documents


class UnshapeLoader(BaseLoader):
    """Loads files and folders. `options` are those of `unshape.load_many`."""

    def __init__(
        self,
        file_path: Paths,
        *,
        split: Split = "section",
        max_size: int | None = None,
        overlap: int = 0,
        **options: Any,
    ) -> None:
        self._paths = list(file_path) if isinstance(file_path, Iterator) else file_path  # it may be loaded twice
        self._splitter, self._options = Splitter(split, max_size, overlap), options

    def lazy_load(self) -> Iterator[Document]:
        for document in documents(self._paths, self._options):
            for text, metadata in self._splitter.passages(document):
                yield Document(page_content=text, metadata=metadata)
