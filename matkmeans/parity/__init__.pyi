from .comparing.compare import compare as compare
from .comparing.comparison import Comparison as Comparison
from .saved.matches import assert_matches as assert_matches
from .saved.verification import Verification as Verification
from .saved.verify import verify as verify
from .sweeping.sweep import Sweep as Sweep
from .sweeping.sweep import sweep as sweep
