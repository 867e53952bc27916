"""What the checks expect under a partial outage and a stopped back end, on histories made by hand."""

import json
import sys
import unittest
from operator import itemgetter
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "safety"))
from place import PlaceTest  # type: ignore[import]

Event = dict[str, Any]


def event(t: float, kind: str, device: str = "truck", **fields: object) -> Event:
    return {"t": t, "device": device, "event": kind} | fields


def reading(made: float, stored: float | None) -> list[Event]:
    copies = [] if stored is None else [event(stored, "stored", "cloud", source="truck", id=made)]
    return [event(made, "produced", id=made), *copies]


def told(t: float, state: str) -> Event:
    return event(t, "told-user", state=state)


def peer_told(t: float, state: str) -> Event:
    return event(t, "told-peer", "cloud", about="truck", state=state)


def outage(drop: str) -> list[Event]:
    return [told(0, "online"), peer_told(0, "online"), event(100, "link-down", drop=drop),
            event(400, "link-up")]


def stop(begin: float, end: float) -> list[Event]:
    return [event(begin, "program-stopped", "cloud", program="broker", **{"back-end": True}),
            event(end - 1, "program-started", "cloud", program="broker"),
            event(end, "program-ready", "cloud", program="broker")]


class Judging(PlaceTest):  # type: ignore[misc]
    """The limits are the defaults: 60 s for a user's notice, 90 s for a peer's, 2 min to deliver."""

    options = ""

    def verdicts(self, status: int, *events: Event) -> Any:
        history = sorted([*events, {"t": 700, "event": "end"}], key=itemgetter("t"))
        self.write("h.jsonl", "".join(json.dumps(one) + "\n" for one in history))
        return self.answer("notspot check h.jsonl" + self.options, status)["checks"]

    def test_a_device_that_stays_online_owes_no_notice(self) -> None:
        for drop in ("dns", "large-packets"):
            checks = self.verdicts(0, *outage(drop), *reading(110, 111), *reading(300, 301))
            self.assertEqual([checks[name] for name in ("offline-notice", "peers-told", "cache-holds")],
                             ["none", "none", "pass"])

    def test_a_whole_outage_owes_both(self) -> None:
        for drop in ("portal", "unreachable", "no-route"):
            checks = self.verdicts(1, *outage(drop), *reading(110, 401))
            self.assertEqual([checks["offline-notice"], checks["peers-told"]], ["fail", "fail"])

    def test_stalled_readings_owe_the_user_a_notice(self) -> None:
        stalled = [*outage("large-packets"), *reading(110, 111), *reading(200, 401)]
        for notice, status, verdict in ((260, 0, "pass"), (261, 1, "fail")):
            checks = self.verdicts(status, *stalled, told(notice, "offline"), told(270, "online"))
            self.assertEqual([checks["offline-notice"], checks["peers-told"]], [verdict, "none"])

    def test_one_reading_that_waits_is_no_stall(self) -> None:
        checks = self.verdicts(0, *outage("large-packets"), *reading(200, 401), *reading(259, 260))
        self.assertEqual([checks["offline-notice"], checks["ordered-transactions"]], ["none", "none"])

    def test_a_partial_outage_excuses_no_loss_and_no_stale_notice(self) -> None:
        checks = self.verdicts(1, *outage("dns"), *reading(200, None), told(210, "offline"))
        self.assertEqual([checks["cache-holds"], checks["online-notice"]], ["fail", "fail"])

    def test_deadlines_count_from_the_back_ends_return(self) -> None:
        for stored, status, verdict in ((520, 0, "pass"), (521, 1, "fail"), (None, 1, "fail")):
            checks = self.verdicts(status, *stop(100, 400), *reading(90, stored), *reading(200, 401))
            self.assertEqual(checks["consistent-data"], verdict)

    def test_readings_made_in_a_stop_must_be_cached(self) -> None:
        checks = self.verdicts(1, *stop(100, 400), *reading(200, None))
        self.assertEqual([checks["cache-holds"], checks["consistent-data"]], ["fail", "fail"])

    def test_a_stop_that_outlasts_an_outage_prolongs_it(self) -> None:
        cut = [event(100, "link-down"), event(150, "link-up")]
        for stored, status, verdict in ((520, 0, "pass"), (521, 1, "fail")):
            checks = self.verdicts(status, *cut, *stop(125, 400), *reading(110, stored))
            self.assertEqual(checks["cache-delivered"], verdict)

    def test_a_user_may_be_told_offline_while_the_back_end_is_stopped(self) -> None:
        for back, status, verdict in ((460, 0, "pass"), (461, 1, "fail")):
            checks = self.verdicts(status, *stop(100, 400), told(101, "offline"), told(back, "online"))
            self.assertEqual([checks["online-notice"], checks["offline-notice"]], [verdict, "none"])

    def test_the_back_ends_return_must_be_smooth(self) -> None:
        for stored, status, verdict in ((475, 0, "pass"), (476, 1, "fail")):
            checks = self.verdicts(status, *stop(100, 400), *reading(410, 450), *reading(470, stored))
            self.assertEqual(checks["smooth-return"], verdict)

    def test_a_peer_cannot_hear_through_a_stopped_back_end(self) -> None:
        # Its 90 s are those from 100 s to 110 s, and from 210 s to 290 s.
        for notice, status, verdict in ((290, 0, "pass"), (291, 1, "fail")):
            checks = self.verdicts(status, *outage("silent"), *stop(110, 210), told(101, "offline"),
                                   told(401, "online"), peer_told(notice, "offline"),
                                   peer_told(401, "online"))
            self.assertEqual(checks["peers-told"], verdict)

    def test_a_partial_outage_that_becomes_total_owes_notices_from_then(self) -> None:
        total = [*outage("large-packets"), event(150, "link-down", cause="trace"), told(151, "offline"),
                 told(401, "online"), peer_told(401, "online")]
        for notice, status, verdict in ((240, 0, "pass"), (241, 1, "fail")):
            checks = self.verdicts(status, *total, peer_told(notice, "offline"))
            self.assertEqual(checks["peers-told"], verdict)

    def test_a_retired_peer_is_owed_nothing(self) -> None:
        old = [event(0, "told-peer", "old", about="truck", state="online"), event(50, "retired", "old")]
        checks = self.verdicts(0, *outage("silent"), *old, told(101, "offline"), told(401, "online"),
                               peer_told(103, "offline"), peer_told(401, "online"))
        self.assertEqual(checks["peers-told"], "pass")

    def test_nothing_is_young_until_a_move_has_had_its_time(self) -> None:
        for moved, status, verdict in ((580, 0, "pass"), (581, 3, "inconc")):
            checks = self.verdicts(status, *reading(10, 11), event(moved, "name-moved", "new"),
                                   *reading(698, None))
            self.assertEqual(checks["consistent-data"], verdict)

    def test_a_check_that_is_off_excuses_no_stop(self) -> None:
        self.options = " --set checks=[consistent-data] --set expect.cache-holds.for=1min"
        checks = self.verdicts(1, *reading(10, 11), *stop(100, 400), *reading(200, None))
        self.assertEqual(checks["consistent-data"], "fail")

    def test_a_back_end_that_is_never_ready_again_gives_no_verdict(self) -> None:
        self.options = " --set checks=[consistent-data]"
        self.verdicts(0, *reading(10, 11), *stop(100, 400))
        self.verdicts(3, *reading(10, 11), *stop(100, 400)[:2])

    def test_what_is_collected_overrules_what_was_said(self) -> None:
        def found(made: float) -> Event:
            return event(700, "stored", "cloud", source="truck", id=made, collected=True)

        said = [*stop(100, 110), *reading(10, 11), *reading(200, 201)]
        self.assertEqual(self.verdicts(0, *said, found(10), found(200))["consistent-data"], "pass")
        self.assertEqual(self.verdicts(1, *said, found(200))["consistent-data"], "fail")


if __name__ == "__main__":
    unittest.main()
