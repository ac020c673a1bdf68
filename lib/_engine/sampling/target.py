"""The density to be sampled, in coordinates that range over the whole line."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self

import numpy as np

from lib._engine.sampling import Indices, Mask
from lib._engine.sampling.coordinates import Coordinates
from lib._engine.sampling.log_function import LogFunction
from lib._engine.sampling.rounding import Horizon
from lib._types import Array, ArrayFunction

# Sums of squares of coordinates must not overflow.
LARGEST_COORDINATE = 1e100


class Points(NamedTuple):
    """Points, one a row, with the log of the posterior u and of the density p being sampled."""

    theta: Array
    log_u: Array
    log_p: Array

    def take(self, rows: Indices | Mask) -> "Points":
        return Points(self.theta[rows], self.log_u[rows], self.log_p[rows])

    def replaced(self, where: Mask, others: "Points") -> "Points":
        theta = np.where(where[:, None], others.theta, self.theta)
        log_u = np.where(where, others.log_u, self.log_u)
        log_p = np.where(where, others.log_p, self.log_p)
        return Points(theta, log_u, log_p)

    @classmethod
    def joined(cls, history: Sequence[Self], chains: int, length: int) -> Self:
        """Stretches that were run side by side, laid end to end as chains of the given length."""
        fields = []
        for field in zip(*history, strict=True):
            by_chain = np.stack(field, axis=1).reshape(chains, -1, *field[0].shape[1:])
            fields.append(np.concatenate(by_chain[:, :length]))
        return cls._make(fields)


class Reference(Protocol):
    """A distribution that can be both evaluated and drawn from."""

    def logpdf(self, z: Array, /) -> Array: ...

    def sample(self, size: int, generator: np.random.Generator, /) -> Array: ...


class Target:
    """log u(z): the reader's function, plus the log prior if that is apart, plus the Jacobian.

    Where the function fails, u is taken for zero. The points are kept in `failures`, so that a run
    can be refused if any lies among its draws. The `highest` point seen may betray a funnel.
    """

    def __init__(
        self,
        function: LogFunction,
        coordinates: Coordinates,
        origin: Array,
        log_prior: ArrayFunction | None = None,
    ) -> None:
        self.function = function
        self.coordinates = coordinates
        self.names = function.names
        self.size = len(self.names)
        self.failures: list[Array] = []
        self.highest = origin
        self.greatest_log_u = -math.inf
        self._log_prior = log_prior
        self._horizon = Horizon(self._log_density, origin)

    def __call__(self, z: Array) -> Array:
        values = self._horizon(z)
        failed = np.isnan(values)
        if failed.any():
            self.failures.append(z[failed])
            values[failed] = -math.inf
        if values.max(initial=-math.inf) > self.greatest_log_u:
            self.highest = z[values.argmax()].copy()
            self.greatest_log_u = float(values.max())
        return values

    def at(self, z: Array) -> Points:
        log_u = self(z)
        return Points(z, log_u, log_u)

    def is_beyond_floats(self, z: Array) -> bool:
        """Whether it is floating point, and not the model, that gives this point no density."""
        theta = self.coordinates.theta(z)
        if not self._is_representable(z, theta) or self._horizon.hides(z):
            return True
        return self.function.is_out_of_range(theta)

    def describe(self, z: Array) -> str:
        return self.function.describe(self.coordinates.theta(z))

    def _is_representable(self, z: Array, theta: Array) -> Mask:
        is_sound = self.coordinates.inside(theta) & (np.abs(z) < LARGEST_COORDINATE)
        return np.asarray(is_sound.all(axis=-1))

    def _log_density(self, z: Array) -> Array:
        theta = self.coordinates.theta(z)
        values: Array = self.coordinates.log_slopes(z).sum(axis=1)
        live = self._is_representable(z, theta)
        values[~live] = math.nan
        if self._log_prior is not None:
            values[live] += self._log_prior(theta[live])
        live = np.isfinite(values)
        values[live] += self.function(theta[live])
        values[values == math.inf] = math.nan
        return values
