#include <arpa/inet.h>
#include <poll.h>

#include <catch2/catch.hpp>
#include <set>

#include "base/system/descriptor.h"
#include "base/system/files.h"
#include "tests/cli/programs/user_place.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;
using Catch::Contains;

// A device's one program, which must hold no apostrophe.
std::string shell(const std::string& script, const std::string& more_keys = "") {
  return "programs: [{run: [sh, -c, '" + script + "'], " + more_keys + "}]";
}

class LoopbackListener {
 public:
  LoopbackListener() {
    socklen_t size = sizeof address_;
    auto* address = reinterpret_cast<sockaddr*>(&address_);
    succeeded(bind(socket_.get(), address, size), "bind");
    succeeded(listen(socket_.get(), 8), "listen");
    succeeded(getsockname(socket_.get(), address, &size), "learn a port");
  }

  std::string port() const { return std::to_string(ntohs(address_.sin_port)); }
  bool was_called() const {
    pollfd waiting{socket_.get(), POLLIN, 0};
    return poll(&waiting, 1, 0) > 0;
  }

 private:
  Descriptor socket_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot open a socket"};
  sockaddr_in address_{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
};

void check_start_up(const UserPlace& place) {
  const UserRun order = place.result("order");
  INFO(order.said());
  CHECK(order.kept("truck.last.stdout") == "as given\nset up\nserving\ntruck hello\n");
  CHECK(order.kept("truck.last.stderr") == "to the other stream\n");
  CHECK(order.kept("cloud.sh.stdout") == "as given\n");
  CHECK(read_bytes(place / "given.txt") == "as given\n");

  const UserRun missing = place.result("missing");
  CHECK(missing.status == 3);
  CHECK_THAT(missing.said(), Contains("no-such-thing on truck cannot be started"));
  const UserRun unlisted = place.result("unlisted");
  CHECK(unlisted.status == 3);
  CHECK_THAT(unlisted.said(), Contains("app on truck is missing: list 'app.sh' under 'files'"));
  const UserRun deaf = place.result("deaf");
  CHECK(deaf.status == 3);
  CHECK_THAT(deaf.said(), Contains("sh on truck was never ready: it did not listen on port 80 "
                                   "within 1 s"));
  const UserRun crash = place.result("crash");
  CHECK(crash.status == 1);
  CHECK_THAT(crash.said(), Contains("sh on truck crashed") && Contains("signal 11") &&
                               Contains("its last lines: first last words"));
}

void check_comings_and_goings(const UserPlace& place) {
  const UserRun daemon = place.result("daemon");
  CHECK(daemon.status == 1);
  CHECK_THAT(daemon.said(), Contains("sh on truck crashed") && Contains("status 7"));
  CHECK(place.result("restarted-daemon").events("program-crashed").empty());
  CHECK_THAT(place.result("stuck").said(), Contains("sh on truck was never ready again"));
  CHECK_THAT(place.result("stuck").said(), Contains("a program never came back in 1 run"));
  CHECK(place.result("slow-daemon").events("program-late").size() == 2);
  CHECK(place.result("slow").events("program-late").size() == 2);
  CHECK_THAT(place.result("slow").said(), !Contains("never ready"));
}

void check_path(const UserPlace& place) {
  const UserRun path = place.result("path");
  INFO(path.said());
  CHECK(path.kept("truck.sh.stdout") ==
        "start 1\nheard $(touch ran); `touch ran`\nstart 2\nheard again\n");
  CHECK(path.kept("truck.printf-of-step-road.stdout") == "[$HOME; *]\n");
  CHECK(path.kept("truck.printenv-of-step-depot.stdout") == "depot\n");
  CHECK(path.kept("truck.collect-ls.stdout") == "starts\n");
  REQUIRE(path.events("program-stopped").size() == 1);
  CHECK(path.events("program-stopped")[0].t == 3s);
}

void check_output(const UserPlace& place) {
  // C's library would hold sed's line back until the end, were its output no terminal.
  const History early = place.result("buffered").events("produced");
  REQUIRE(early.size() == 1);
  CHECK(early[0].t < 3s);

  const UserRun streams = place.result("streams");
  std::set<std::string> seen;
  for (const Event& event : streams.events("produced"))
    seen.emplace(event.field("id").value_or(""));
  CHECK(seen == std::set<std::string>{"err", "json", "log"});
  CHECK(streams.events("link-down").size() == 1);  // Not the program's own.

  const std::string flood = place.result("flood").kept("truck.sh.stdout");
  CHECK(flood.size() < 1'200'000);
  CHECK_THAT(flood.substr(1'000'000), Contains("[notspot left out") && Catch::EndsWith("\nfin\n"));

  const UserRun secret = place.result("secret");
  CHECK(secret.kept("truck.sh.stdout") == "13 [TOKEN] unset\n");
  CHECK_THAT(secret.said(), Contains("[TOKEN]") && !Contains("hunter2"));
  for (const auto& entry : std::filesystem::recursive_directory_iterator{secret.results})
    if (entry.is_regular_file()) CHECK(read_bytes(entry).find("hunter2") == std::string::npos);
}

TEST_CASE("programs start in order, follow the path, and have their output read") {
  UserPlace place;
  place.write("given.txt", "as given\n");
  place.start_yaml("order", short_journey(R"(env: {WORD: hello}, programs: [
      {run: [sh, -c, 'sleep 0.5; echo set up >>given.txt'], ready: {exit: 0}},
      {run: [sh, -c, 'sleep 0.5; echo serving >>given.txt; echo go >&2; sleep 99'], ready: {line: go}},
      {name: last, run: [sh, -c, 'cat given.txt; echo $(hostname) $WORD; echo to the other stream >&2']}])",
                                          shell("sleep 3; cat given.txt")) +
                                "files: [given.txt]\n");
  place.start_yaml("missing", short_journey("programs: [{run: [no-such-thing]}]"));
  place.start_yaml("unlisted", short_journey("programs: [{run: [sh, app.sh]}]"));
  place.start_yaml("deaf", short_journey(shell("sleep 99", "ready: {port: 80, within: 1s}")));
  place.start_yaml("crash", short_journey(shell("echo first; echo last words; kill -SEGV $$")));
  place.start_yaml(
      "path",
      short_journey(shell("echo >>starts; echo start $(wc -l <starts); while read -r line; do "
                          "echo heard \"$line\"; done",
                          "ready: {line: start}") +
                    ", collect: [ls]"),
      {"--set", "process.steps.road={duration: 3s, send: '$(touch ran); `touch ran`'}", "--set",
       "process.steps.road.run=[printf, '[%s]', '$HOME; *']", "--set",
       "process.steps.tunnel.restart=sh", "--set", "process.steps.tunnel.send=again", "--set",
       "process.steps.depot.run=[printenv, NOTSPOT_STEP]"});
  const std::string pattern = R"(events: [{match: 'made (?P<id>\w+)$', event: produced}])";
  place.start_yaml("buffered",
                   short_journey(shell("(echo x 1; sleep 99) | sed s/x/made/", pattern)));
  place.start_yaml(
      "streams",
      short_journey(shell(R"(echo made err >&2; echo made log >>app.log; printf "%s\n" "$A" "$B")",
                          pattern + R"(, log: app.log, env: {
      A: '{"event": "produced", "id": "json"}', B: '{"event": "link-down"}'})")));
  place.start_yaml("flood", short_journey(shell("yes $(seq -s x 300) | head -n 3000; echo fin",
                                                "ready: {line: fin}")));
  place.start_yaml(
      "secret",
      short_journey(shell("echo ${#TOKEN} $TOKEN ${OTHER-unset}; exit 1", "pass-env: [TOKEN]")), {},
      {"env", "TOKEN=hunter2-horse", "OTHER=1"});

  const Words restart{"--set", "process.steps.tunnel.restart=sh", "--set", "recover=4s"};
  place.start_yaml("daemon", short_journey(shell("(sleep 1; exit 7) >/dev/null 2>&1 &")));
  place.start_yaml("restarted-daemon", short_journey(shell("sleep 99 &")), restart);
  for (const auto& [name, pause] : {std::pair{"stuck", "99"}, {"slow", "3"}}) {
    const std::string script =
        std::string{"[ -e lock ] && sleep "} + pause + "; : >lock; echo up; sleep 99";
    place.start_yaml(name, short_journey(shell(script, "ready: {line: up, within: 2s}")), restart);
  }

  place.start_yaml("slow-daemon",
                   short_journey(shell("([ -e app.log ] && sleep 3; echo up >>app.log; sleep 99) "
                                       ">/dev/null 2>&1 &",
                                       "log: app.log, ready: {line: up, within: 2s}")),
                   restart);

  check_start_up(place);
  check_comings_and_goings(place);
  check_path(place);
  check_output(place);
}

constexpr const char* udp_sender = R"(import itertools, socket, sys, time
out = socket.socket(type=socket.SOCK_DGRAM)
out.sendto(b"", ("10.128.9.9", 9))  # In the emulated range, and no device's.
for n in itertools.count():
    out.sendto(b"%d" % n, ("api.example.com", 53))
    print("made", n)
    time.sleep(0.05)
)";

constexpr const char* udp_receiver = R"(import socket
into = socket.socket(type=socket.SOCK_DGRAM)
into.bind(("", 53))
while True:
    print("got", into.recv(99).decode())
)";

void check_udp(const UserRun& run) {
  INFO(run.said());
  CHECK(run.status == 1);
  // The link is down from 1 s to 2 s, and a busy machine may stamp a line late.
  const History stored = run.events("stored");
  REQUIRE_FALSE(stored.empty());
  CHECK(stored.front().t < 1s);
  CHECK(stored.back().t > 2s);
  CHECK(
      std::ranges::none_of(stored, [](const Event& one) { return one.t > 1700ms && one.t < 2s; }));
  CHECK_THAT(run.said(), Contains("cache-holds: truck lost"));
  REQUIRE(run.events("unreachable").size() == 1);
  CHECK(run.events("unreachable")[0].field("address") == "10.128.9.9");
}

TEST_CASE("programs reach each other only through the emulated network") {
  UserPlace place;
  place.write("send.py", udp_sender);
  place.write("receive.py", udp_receiver);
  const std::string udp =
      short_journey(R"(programs: [{run: [python3, send.py], ready: {line: made 5},
                         events: [{match: 'made (?P<id>\d+)', event: produced}]}])",
                    R"(hostnames: [api.example.com], programs: [{run: [python3, receive.py],
                         ready: {port: 53}, events: [{match: 'got (?P<id>\d+)', event: stored}]}])") +
      "files: [send.py, receive.py]\nexpect: {cache-delivered: {within: 1500ms}}\n";
  place.start_yaml("plain", udp);
  place.start_yaml("wifi", udp, {"--set", "devices.truck.link=wifi"});

  const LoopbackListener host;
  const std::string call = "exec 3<>/dev/tcp/127.0.0.1/" + host.port();
  place.start_yaml("apart", short_journey("programs: [{run: [bash, -c, '(" + call + R"();
      sed -n "s/ *\(.*\):.*/\1/p" /proc/net/dev; cat /proc/1/comm; grep CapEff /proc/self/status;
      readlink /proc/self/ns/{user,net,mnt,pid} >&2'], ready: {exit: 0}}])",
                                          shell("cd /proc/self/ns; readlink user net mnt pid")));
  // The limit belongs to the user namespace that is made here.
  place.start_file("forbidden", "apart.yaml", {},
                   {"unshare", "-Ur", "sh", "-c",
                    R"(echo 0 >/proc/sys/user/max_user_namespaces && exec "$@")", "-"});

  check_udp(place.result("plain"));
  check_udp(place.result("wifi"));

  const UserRun apart = place.result("apart");
  INFO(apart.said());
  CHECK(apart.kept("truck.bash.stdout") == "lo\neth0\nnotspot-init\nCapEff:\t0000000000000000\n");
  const std::string of_truck = apart.kept("truck.bash.stderr");
  CHECK_THAT(of_truck, Contains("Connection refused"));
  CHECK_FALSE(host.was_called());
  CHECK(run_subprocess({"bash", "-c", call}).status == 0);  // From out here it can be reached.
  CHECK(host.was_called());

  std::istringstream of_cloud{apart.kept("cloud.sh.stdout")};
  for (const std::string kind : {"user", "net", "mnt", "pid"}) {
    std::string theirs;
    of_cloud >> theirs;
    const std::string ours = std::filesystem::read_symlink("/proc/self/ns/" + kind);
    CHECK_THAT(theirs, Catch::StartsWith(kind) && !Catch::Equals(ours));
    CHECK_THAT(of_truck, Contains(kind + ":[") && !Contains(theirs) && !Contains(ours));
  }

  const UserRun forbidden = place.result("forbidden");
  CHECK(forbidden.status == 3);
  CHECK_THAT(forbidden.err,
             Contains("need user namespaces") && Contains("user.max_user_namespaces"));
}

}  // namespace
}  // namespace notspot::testing
