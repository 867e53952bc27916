"""Makes a reading every so many seconds, for a client that reads lines."""

import itertools
import sys
import time

for number in itertools.count(1):
    time.sleep(float(sys.argv[1]))
    print("made", number, file=sys.stderr)
    print(number, flush=True)
