"""Figures that real MATLAB printed or saved, and their replay. It needs no Octave."""

from matkmeans.parity.records.inputs import fisher_iris
from matkmeans.parity.records.replay import Replay, replay_records

__all__ = ["Replay", "fisher_iris", "replay_records"]
