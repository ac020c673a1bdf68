"""What a model is. It needs only `given`, and may offer more:

family, posterior(prior, x), predictive(belief)   the algebra of a conjugate prior
checked(x)                                        the data, or an error that says what is wrong
parameter_space                                   an Interval that the prior must lie in
log_likelihood(theta, x)                          if that is not given(theta).logpdf(x)
log_likelihoods(thetas, x)                        the same for an array, if it has one peak
n, prior_sample_size(prior)                       for `data_weight`
"""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Protocol


class Model(Protocol):
    """Any object with a `given` method is a model."""

    def given(self, theta: Any, /) -> Any:
        """The distribution of the data when the parameter is theta: one of ours, or SciPy's."""


class ConjugateModel(ABC):
    """A model with a `family` of priors whose posteriors are in the same family.

    `update` and `predict` use the formulas of any model that has these members, whether or not
    it inherits from this class.
    """

    family: ClassVar[Any]

    @abstractmethod
    def given(self, theta: Any, /) -> Any:
        """The distribution of the data when the parameter is theta."""

    @abstractmethod
    def posterior(self, prior: Any, x: Any) -> Any:
        """The posterior after seeing x, for a prior in the family."""

    @abstractmethod
    def predictive(self, belief: Any) -> Any:
        """The distribution of the data, averaged over a belief in the family."""
