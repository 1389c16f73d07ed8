"""Finds the columns that earlier ones already determine, and a basis for the rest."""

from typing import NamedTuple

import numpy as np

from model.arrays import Floats
from model.progress import checkpoint

# A column is redundant when all that is new in it is this share of its spread (NIST's Filip, which
# is of full rank, reaches 7e-8), or could have come from writing the data with 15 digits.
_SHARE_OF_SPREAD = 1e-10
_SHARE_OF_SIZE = 2e-14
_INVOLVED = 1e-7


class Basis(NamedTuple):
    matrix: Floats
    """T, such that X·T has orthonormal columns. The row of a redundant column is zero."""
    redundant: dict[int, tuple[int, ...]]
    """For each redundant column, the earlier ones that it depends on."""


def triangle_of(matrix: Floats) -> Floats:
    """The R of its QR decomposition."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def from_gram(gram: Floats) -> Floats:
    """T by Cholesky's method, which raises LinAlgError when the columns are too alike."""
    norms = np.sqrt(np.diag(gram))
    triangle = np.linalg.cholesky(gram / norms / norms[:, None], upper=True)
    matrix: Floats = np.linalg.inv(triangle) / norms[:, None]
    return matrix


def from_triangle(triangle: Floats, sizes: Floats) -> Basis:
    """From QR's R and each column's norm before centring. As in R, the later column gives way."""
    work, width = triangle.copy(), triangle.shape[1]
    spreads = np.linalg.norm(work, axis=0)
    matrix, rank = np.zeros((width, width)), 0
    redundant: dict[int, tuple[int, ...]] = {}
    for column in range(width):
        checkpoint()
        recipe = matrix[:column, :rank] @ work[:rank, column]
        new = work[rank : column + 1, column]
        length = float(np.linalg.norm(new))
        noise = _SHARE_OF_SIZE * (sizes[column] + np.abs(recipe) @ sizes[:column])
        if length <= max(noise, _SHARE_OF_SPREAD * spreads[column]):
            involved = np.abs(recipe) * spreads[:column] > max(_INVOLVED * spreads[column], noise)
            redundant[column] = tuple(np.flatnonzero(involved).tolist())
            continue
        diagonal = new[0]
        if len(new) > 1:  # A reflection closes the gap that the redundant columns left.
            diagonal = -np.copysign(length, new[0])
            mirror = new.copy()
            mirror[0] -= diagonal
            rest = work[rank : column + 1, column + 1 :]
            rest -= np.outer(mirror * (2 / (mirror @ mirror)), mirror @ rest)
        matrix[:column, rank], matrix[column, rank] = -recipe / diagonal, 1 / diagonal
        rank += 1
    return Basis(matrix[:, :rank], redundant)
