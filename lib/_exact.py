"""Checked arguments and high-precision arithmetic, so that a bound reads like its formula.

Every value is a `Fraction`. A float stands for the decimal that was typed, so 21/0.35 is 60.
"""

import math
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np

DIGITS = 60  # sample sizes of up to 50 digits come out right to the last one


def shown(value: Any) -> str:
    """A value for an error message, cut short: Python refuses to print huge integers."""
    if isinstance(value, int) and value.bit_length() > 200:
        return f"{'-' if value < 0 else ''}about 2**{value.bit_length() - 1}"
    text = str(value) if isinstance(value, Real) else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def as_fraction(value: Any) -> Fraction | None:
    """The number as typed, or None if it is not a finite real number."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, bool | np.bool_):
        return None
    if isinstance(value, Integral):
        return Fraction(int(value))
    if isinstance(value, Rational):
        return Fraction(value)
    if isinstance(value, Decimal):
        return Fraction(value) if value.is_finite() else None
    if isinstance(value, Real) and math.isfinite(value):
        return Fraction(str(value))
    return None


def _refusal(name: str, value: Any, allowed: str) -> ValueError:
    return ValueError(f"{name} must be {allowed}, but it is {shown(value)}")


def count(minimum: int = 1, /, **argument: Any) -> int:
    """The one named argument as a whole number of at least `minimum`."""
    ((name, value),) = argument.items()
    number = as_fraction(value)
    if number is None or number.denominator != 1 or number < minimum:
        raise _refusal(name, value, f"a whole number of at least {minimum}")
    return int(number)


def probabilities(**arguments: Any) -> list[Fraction]:
    """The named arguments, each strictly between 0 and 1."""
    return [within("(0, 1)", **{name: value}) for name, value in arguments.items()]


def within(interval: str, /, **argument: Any) -> Fraction:
    """The one named argument, inside an interval written like "[0, 1)" or "(0, inf)"."""
    ((name, value),) = argument.items()
    low, high = (float(end) if "inf" in end else Fraction(end) for end in interval[1:-1].split(","))
    number = as_fraction(value)
    if (
        number is None
        or not (low < number or (interval[0] == "[" and number == low))
        or not (number < high or (interval[-1] == "]" and number == high))
    ):
        raise _refusal(name, value, f"a number in {interval}")
    return number


def _decimal(x: Fraction | int) -> tuple[Context, Decimal]:
    context = Context(prec=DIGITS, Emax=MAX_EMAX, Emin=MIN_EMIN)

    def rounded(whole: int) -> Decimal:  # converting a huge integer whole takes quadratic time
        shift = max(0, whole.bit_length() - 8 * DIGITS)
        return context.multiply(Decimal(whole >> shift), context.power(2, shift))

    return context, context.divide(rounded(x.numerator), rounded(x.denominator))


@lru_cache(maxsize=64)  # a search for a sample size asks for the same few at every step
def ln(x: Fraction | int) -> Fraction:
    """The natural logarithm, to `DIGITS` significant digits."""
    context, value = _decimal(x)
    return Fraction(context.ln(value))


def log2(x: Fraction | int) -> Fraction:
    """The binary logarithm; exact at powers of two, where a ceiling would show any error."""
    if x.numerator.bit_count() == 1 and x.denominator.bit_count() == 1:
        return Fraction(x.numerator.bit_length() - x.denominator.bit_length())
    return ln(x) / ln(2)


def root(x: Fraction | int) -> float:
    """The square root as a float, also where x itself is too small or large for one."""
    context, value = _decimal(x)
    return float(context.sqrt(value))
