"""redis-py: each command is tried until it works."""

import os
import sys

import redis  # type: ignore[import]
from redis.backoff import ConstantBackoff  # type: ignore[import]
from redis.retry import Retry  # type: ignore[import]

errors = [redis.ConnectionError, redis.TimeoutError]
if not os.environ.get("ONLY_ITS_ERRORS"):
    errors.append(OSError)  # What a failed attempt to connect raises inside the library.
client = redis.Redis(
    "cloud",
    socket_timeout=5,
    retry=Retry(ConstantBackoff(2), 1_000_000),
    retry_on_error=errors,
)
for line in sys.stdin:
    client.rpush("readings", line.strip())
