"""Who a program is inside a device, on both clocks."""

import json
import os
import unittest

from place import PlaceTest

ASK = """printf '{"event": "said", "who": "%s|%s|%s|%s|%s"}\\n' "$USER" "$LOGNAME" "$(id -un)" \\
  "$(id -gn)" "$(getent passwd "$USER" | cut -d: -f3,6)"; exec sleep 99"""


@unittest.skipIf("ASAN_OPTIONS" in os.environ, "the sanitizer must be the first library")
class UsersTest(PlaceTest):
    def expect(self, user: int, group: int, who: str) -> None:
        self.write("s.yaml", json.dumps({
            "recover": "100ms", "max-lag": "1min",
            "devices": {"truck": {"link": "plain", "programs": [
                {"run": ["sh", "-c", ASK], "ready": {"line": "said"}}]}, "cloud": {}},
            "process": {"start": "a", "steps": {"a": {"duration": "100ms", "outage": 1}}}}))
        for clock in ("real", "virtual"):
            self.execute(["unshare", f"--map-user={user}", f"--map-group={group}", "notspot", "run",
                          "s.yaml", f"--set=clock={clock}", "--budget=1", f"--out={clock}"], 3)
            events = map(json.loads, self.read(f"{clock}/runs/0001.jsonl").splitlines())
            self.assertEqual([event["who"] for event in events if "who" in event], [who], clock)

    def test_a_user_of_a_directory_service(self) -> None:
        self.stand_in("directory")
        self.expect(54321, 54322, "ada|ada|ada|domain users|54321:/home/staff/ada")

    def test_a_user_whom_nobody_knows(self) -> None:
        self.expect(54321, 54322, "notspot|notspot|notspot|notspot|54321:/run/notspot/work")

    def test_root(self) -> None:
        self.expect(0, 0, "nobody|nobody|nobody|nogroup|65534:/nonexistent")


if __name__ == "__main__":
    unittest.main()
