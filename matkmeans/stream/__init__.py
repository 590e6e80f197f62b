"""MATLAB's default random stream, bit for bit."""

from matkmeans.stream.basic import rand, randi, randn, randperm, rng
from matkmeans.stream.distributions import mvnrnd, normrnd, unifrnd
from matkmeans.stream.randstream import RandStream, twister_for
from matkmeans.stream.sampling import datasample, randsample
from matkmeans.stream.settings import RngSettings

__all__ = [
    "RandStream",
    "RngSettings",
    "datasample",
    "mvnrnd",
    "normrnd",
    "rand",
    "randi",
    "randn",
    "randperm",
    "randsample",
    "rng",
    "twister_for",
    "unifrnd",
]
