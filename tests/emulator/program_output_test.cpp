#include <catch2/catch.hpp>
#include <fstream>

#include "emulator/programs/output/event_mapper.h"
#include "emulator/programs/output/log_follower.h"
#include "emulator/programs/output/secrets.h"
#include "tests/support/places.h"

namespace notspot::testing {
namespace {

// Each line in brackets, with a "!" where it was cut.
LineSplitter lines_into(std::string& seen) {
  return LineSplitter{[&seen](std::string_view line, bool whole) {
    seen += "[" + std::string{line.substr(0, 20)} + (whole ? "]" : "]!");
  }};
}

TEST_CASE("output gives the same lines however it is cut into pieces") {
  const std::string_view output = "one\r\n\x1b[1;31mtwo\x1b[0m\n\nthree";
  for (std::size_t cut = 0; cut <= output.size(); ++cut) {
    std::string seen;
    LineSplitter lines = lines_into(seen);
    lines.feed(output.substr(0, cut));
    lines.feed(output.substr(cut));
    lines.flush(false);
    CHECK(seen == "[one][two][][three]!");
  }
}

TEST_CASE("an endless line is cut, and the next is whole") {
  std::string seen;
  LineSplitter lines = lines_into(seen);
  for (int i = 0; i < 5; ++i) lines.feed(std::string(LineSplitter::longest, 'x'));
  lines.feed("\nnext\n");
  CHECK(seen == "[" + std::string(20, 'x') + "]![next]");
}

TEST_CASE("a log is followed as it appears, grows, is rotated and is emptied") {
  const TempDir folder;
  const std::filesystem::path file = folder.path() / "app.log";
  std::string seen;
  LogFollower log{file, lines_into(seen)};
  const auto read_all = [&] {
    while (log.read_some()) continue;
  };
  read_all();
  std::ofstream{file} << "first\nsec";
  read_all();
  std::ofstream{file, std::ios::app} << "ond\n";
  rename(file, folder.path() / "app.log.1");
  std::ofstream{file} << "rotated\n";
  read_all();
  std::ofstream{file} << "new\n";
  read_all();
  CHECK(seen == "[first][second][rotated][new]");
}

TEST_CASE("a line gives one event of each kind, with the named groups as fields") {
  const std::vector<EventPattern> patterns{
      {R"(#(?P<id>\d+) of (?P<day>\w+))", "produced", {}, {{"id", "${day}-${id}"}}},
      {R"(#(?P<id>\d+))", "produced"},
      {R"(#(?P<id>\d+))", "stored", Stream::log}};
  EventMapper mapper{patterns};
  const std::vector<Event> events = mapper.events_in("\xff #7 of May", Stream::err);
  REQUIRE(events.size() == 1);
  CHECK(events[0].field("id") == "May-7");
  CHECK(mapper.events_in("#8", Stream::log).size() == 2);
  CHECK(mapper.events_in(R"({"event": "stored", "id": 9})", Stream::out).at(0).field("id") == "9");
  CHECK(mapper.events_in(R"({"event": "stored", )", Stream::out).empty());
  CHECK(mapper.by_pattern()[1].examples == std::vector<std::string>{"#8"});
  CHECK(mapper.unmatched().lines == 1);
}

TEST_CASE("no reading in JSON is dropped for a pattern's sake, or for what Python makes of NaN") {
  const std::vector<EventPattern> patterns{{"offline", "told-user", {}, {{"state", "offline"}}},
                                           {R"("seq": (?P<id>\d+))", "produced"}};
  EventMapper mapper{patterns};
  const auto kinds = [&](std::string_view line) {
    std::string all;
    for (const Event& event : mapper.events_in(line, Stream::out))
      all.append(event.kind).append(event.field("id").value_or("")).append(" ");
    return all;
  };
  CHECK(kinds(R"({"event": "produced", "id": 4, "net": "offline"})") == "told-user produced4 ");
  // What a device calls stored is not what the back end kept.
  CHECK(kinds(R"({"event": "stored", "seq": 5})") == "produced5 ");
  CHECK(kinds(R"({"event": "produced", "id": 6, "rssi": NaN, "v": [-Infinity]})") == "produced6 ");
  CHECK(kinds(R"({"event": "produced", "id": 7, "rssi": nan})") == "produced ");
}

TEST_CASE("a log may be a link within its folder") {
  const TempDir folder;
  const std::filesystem::path link = folder.path() / "app.log";
  std::string seen;
  LogFollower log{link, lines_into(seen)};
  for (const std::string name : {"one", "two"}) {
    folder.write(name, name + "\n");
    remove(link);
    create_symlink(name, link);
    while (log.read_some()) continue;
  }
  CHECK(seen == "[one][two]");
  remove(link);
  create_symlink(folder.path() / "one", link);
  CHECK_THROWS_WITH(log.read_some(), Catch::Contains("name the file itself"));
}

TEST_CASE("a secret is masked as it is, line by line, and as JSON spells it") {
  Secrets secrets;
  secrets.add("KEY", "first line\n\"zwölf\"");
  CHECK(secrets.mask("a first line b") == "a [KEY] b");
  CHECK(secrets.mask(R"("first line\n\"zwölf\"")") == "\"[KEY]\"");
  CHECK(secrets.mask(R"(\"zw\u00f6lf\")") == "[KEY]");
  CHECK_THAT(secrets.mask_cut(std::string(99, '.') + "first li"), !Catch::Contains("fir"));
}

}  // namespace
}  // namespace notspot::testing
