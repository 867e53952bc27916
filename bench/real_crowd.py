"""24 one-minute MQTT trials against one. Exits with 1 if they take twice as long on two cores."""

import os
import resource
import sys
import time

from real_runs import SCENARIOS, histories, never_stored, of_kind, parser_for


def campaign(notspot: str, trials: int) -> float:
    # 5.1 s of road, the tunnel, 5 s of depot, and recovery. Trials differ by a millisecond.
    lengths = ", ".join(f"{10_000 + n}ms" for n in range(trials))
    settings = [f"vary.outage=[{lengths}]", "recover=39900ms"]
    began, used = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    runs = histories(notspot, SCENARIOS / "paho-qos1.yaml", settings)
    wall, now = time.monotonic() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    processor = now.ru_utime + now.ru_stime - used.ru_utime - used.ru_stime
    timing = [of_kind(history, "real-time")[0] for history in runs]
    print(
        f"{len(runs):2} trials: {wall:.1f} s, {processor:.1f} s of processor time,",
        f"worst lag {1000 * max(event['lag'] for event in timing):.0f} ms,",
        f"{sum(event['attempt'] > 1 for event in timing)} run again,",
        f"{sum(never_stored(history, 55) for history in runs)} readings lost",
    )
    if any(event["lag"] > event["max-lag"] for event in timing):
        sys.exit("a trial lagged too much to count")
    return wall


def main() -> None:
    notspot = parser_for(__doc__).parse_args().notspot
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    one = campaign(notspot, 1)
    ratio = campaign(notspot, 24) / one
    print(f"ratio {ratio:.2f}; the limit is 2")
    sys.exit(ratio >= 2)


if __name__ == "__main__":
    main()
