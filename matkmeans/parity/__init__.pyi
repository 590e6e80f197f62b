from .comparing.compare import compare as compare
from .saved.matches import assert_matches as assert_matches
from .saved.verify import verify as verify
