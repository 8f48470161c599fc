"""SciPy's sparse matrices and arrays, as adjacency matrices. A node is a row's number."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import InputError
from .kind import Array, Kind, Selection, check_size, pairs_of


def _rows(matrix: Any) -> Array:
    """The row of each entry of a CSR matrix."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.uint32), np.diff(matrix.indptr))


def _refuse(matrix: Any, faulty: Array, cause: str) -> None:
    """Entries on the diagonal join no nodes, so they may hold anything."""
    entries = np.flatnonzero(faulty)
    rows = np.searchsorted(matrix.indptr, entries, side="right") - 1
    for at in np.flatnonzero(rows != matrix.indices[entries])[:1]:
        raise InputError(f"entry ({rows[at]}, {matrix.indices[entries[at]]}) of the matrix {cause}")


class SparseMatrix(Kind):
    OPTIONS = ("zero_edges",)

    def __init__(self, source: Any, zero_edges: bool | None = None) -> None:
        if len(source.shape) != 2 or source.shape[0] != source.shape[1]:
            raise InputError(f"an adjacency matrix is square, and this has shape {source.shape}; "
                             "for a bipartite graph, pass scipy.sparse.bmat([[None, B], "
                             "[B.T, None]])")
        check_size(source.shape[0])
        self.nodes = range(source.shape[0])
        self._format = source.format
        self._matrix = matrix = source.tocsr(copy=True)
        matrix.sum_duplicates()
        if source.format in ("bsr", "dia") and zero_edges:
            raise InputError(f"zeros only pad a {source.format} matrix, so they cannot be edges")
        if source.format in ("bsr", "dia") or (zero_edges is not None and not zero_edges):
            matrix.eliminate_zeros()
        elif zero_edges is None:
            _refuse(matrix, matrix.data == 0, "is a stored zero; say whether those are edges with "
                    "zero_edges=True or zero_edges=False")
        _refuse(matrix, matrix.data != matrix.data, "is NaN, which may or may not be an edge; "
                "remove such entries, or give them a weight")

    def ends(self) -> Array:
        return pairs_of(_rows(self._matrix), self._matrix.indices)

    def subgraph(self, selection: Selection) -> Any:
        count = len(selection.numbers)
        band = self._matrix[selection.numbers]
        columns = selection.places(len(self.nodes))[band.indices]
        inside = np.flatnonzero(columns)
        rows, columns = _rows(band)[inside], columns[inside] - 1
        held = selection.holds(rows, columns)
        starts = np.searchsorted(rows[held], np.arange(count + 1))
        matrix = type(band)((band.data[inside[held]], columns[held].astype(band.indices.dtype),
                             starts.astype(band.indptr.dtype)), shape=(count, count))
        matrix = matrix.asformat(self._format)
        matrix.original_index = selection.numbers
        return matrix
