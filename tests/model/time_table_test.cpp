// Tables of times as people keep them, read as traces.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "base/system/files.h"
#include "base/text/text.h"
#include "model/doubts.h"
#include "model/field/recorded_link.h"
#include "model/scenario_reader.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

// The outages, "of" the length, and then any warnings. Or else the error.
std::string described_trace(const Scenario& scenario) {
  const RecordedLink& link = *scenario.devices[0].link->trace;
  std::string text;
  for (const Interval& down : link.up.playback->outages(Duration::max(), 100))
    text += fmt::format("{}-{} ", format_seconds(down.begin), format_seconds(down.end));
  text += "of " + format_seconds(link.up.playback->length());
  for (const Diagnostic& warning :
       doubts_about(scenario, find_zones(scenario.process, scenario.threshold)))
    text += fmt::format("\nwarning: {}\n{}", warning.message, warning.hint);
  return text;
}

std::string scenario_tracing(const std::string& keys) {
  return "devices: {d: {link: {trace: {file: t.csv, " + keys + "}}}}\n" + sketch("S->E");
}

std::string traced(const std::string& table, const std::string& keys = {}) {
  const TempDir folder;
  folder.write("t.csv", table);
  try {
    return described_trace(read_scenario(folder.write("s.yaml", scenario_tracing(keys))));
  } catch (const InputError& error) {
    return "refused: " + to_string(error.diagnostic());
  }
}

auto saying(const std::string& opening, const std::string& text) {
  return Catch::Predicate<std::string>(
      [=](const std::string& found) {
        return found.starts_with(opening) && found.find(text) != found.npos;
      },
      opening + "..." + text);
}
auto refused_with(const std::string& text) { return saying("refused: ", text); }
auto read_with_warning(const std::string& outages, const std::string& text) {
  return saying(outages + "\nwarning: ", text);
}

TEST_CASE("times of day count from the first row, and on over midnight") {
  CHECK(traced("start,end,state\n14:00:00,14:10:00,up\n14:11:00,14:20:00,up\n") ==
        "600-660 of 1200");
  CHECK(traced("time,state\n14:00:00,up\n14:10:00,down\n14:11:00,up\n") == "600-660 of 660");
  CHECK(traced("time,state\n23:58:00,up\n23:59:00,down\n00:01:00,up\n") == "60-180 of 180");
  CHECK(traced("time,state\n12:30 AM,up\n12:31 AM,down\n1:00 AM,up\n") == "60-1800 of 1800");
  CHECK(traced("start,end\n23:59:00,00:01:00\n00:10:00,00:11:00\n") == "0-120 660-720 of 720");
  CHECK(traced("start,end\n10:00:00,23:59:00\n00:00:00,00:01:00\n") ==
        "0-50340 50400-50460 of 50460");
  CHECK_THAT(traced("time,state\n21:00:00,down\n06:00:00,up\n"),
             read_with_warning("0-32400 of 32400", "next day"));
  CHECK_THAT(traced("time,state\n10:00:00,up\n12:00:00,down\n11:00:00,up\n"),
             refused_with("t.csv:4:1: error: time goes backwards"));
}

TEST_CASE("a stopwatch's times count from zero") {
  CHECK(traced("start,end\n0:01:00,0:02:30\n") == "60-150 of 150");
  CHECK(traced("start,end\n01:00.0,02:30.5\n") == "60-150.5 of 150.5");
  CHECK(traced("start,end\n2:00:00,2:00:30\n25:00:00,25:00:01\n") ==
        "7200-7230 90000-90001 of 90001");
  CHECK(traced("start,end\n2:00:00,2:00:30\n", "time-format: elapsed") == "7200-7230 of 7230");
  const std::string up = "start,end,state\n0:10:00,0:20:00,up\n0:21:00,0:30:00,up\n";
  CHECK_THAT(traced(up), read_with_warning("0-600 1200-1260 of 1800", "time-format: clock"));
  CHECK(traced(up, "time-format: clock") == "600-660 of 1200");
}

TEST_CASE("1:00 is not taken for hours or minutes in silence") {
  const std::string rows = "1:00,2:30\n10:00,10:45\n";
  CHECK_THAT(traced("start,end\n" + rows), refused_with("\"time-format: m:ss\""));
  CHECK(traced("start,end\n" + rows, "time-format: m:ss") == "60-150 600-645 of 645");
  CHECK(traced("start (mm:ss),end (mm:ss)\n" + rows) == "60-150 600-645 of 645");
  CHECK(traced("start,end\n" + rows, "time-format: [h:mm, elapsed]") ==
        "3600-9000 36000-38700 of 38700");
  CHECK_THAT(traced("start,end\n14:00,14:10\n"), read_with_warning("0-600 of 600", "time of day"));
  CHECK_THAT(traced("start,end\n14:00,14:10\n40:00,41:00\n"), refused_with("'40:00'"));
  CHECK_THAT(traced("start,duration\n2025-03-01 08:00,1:30\n"), refused_with("column 'duration'"));
}

TEST_CASE("a column of dates is joined to the times, or named") {
  CHECK(traced("Date,Time,Status\n2025-03-01,08:00:00,up\n2025-03-01,09:00:00,down\n2025-03-02,09:"
               "05:00,up\n") == "3600-90300 of 90300");
  CHECK(traced("Date,Time,Status\n1.3.2025,8:00,up\n,9:00,down\n2.3.2025,9:05,up\n") ==
        "3600-90300 of 90300");
  CHECK(traced("date,time,state\n45717,08:00:00,down\n2025-03-02,08:00:00,up\n") ==
        "0-86400 of 86400");
  CHECK(traced("date,start,end\n2025-03-01,23:59,00:01\n") == "0-120 of 120");
  CHECK(traced("start date,start time,end date,end time\n2025-03-01,08:00,2025-03-03,08:00\n") ==
        "0-172800 of 172800");
  const std::string rows = "2025-03-01,08:00:00,down\n2025-03-02,08:00:01,up\n";
  CHECK_THAT(traced("Päivä,time,state\n" + rows), refused_with("\"columns: {date: Päivä}\""));
  CHECK(traced("Päivä,time,state\n" + rows, "columns: {date: Päivä}") == "0-86401 of 86401");
  CHECK(traced("date,time,state\n" + rows, "columns: {date: none}") == "0-1 of 1");
  CHECK_THAT(traced("day,time,state\n1,08:00:00,down\n2,08:00:01,up\n"),
             refused_with("'day' changes"));
  const std::string numbers = "date,time,state\n2025-03-01,100,down\n2025-03-02,101,up\n";
  CHECK_THAT(traced(numbers), refused_with("time-format: clock"));
  CHECK(traced(numbers, "time-format: clock") == "0-86401 of 86401");
}

TEST_CASE("the order of day and month is settled by other rows, or asked for where it matters") {
  const std::string text = "time,state\n01/02/2025 08:00,down\n01/03/2025 08:00,up\n";
  CHECK_THAT(traced(text), refused_with("time-format: day-first"));
  CHECK(traced(text, "time-format: month-first") == "0-86400 of 86400");
  CHECK(traced(text, "time-format: day-first") == "0-2419200 of 2419200");
  CHECK(traced(text + "01/13/2025 08:00,up\n") == "0-86400 of 950400");
  CHECK(traced("start,end\n01/02/2025 08:00,01/02/2025 08:01\n") == "0-60 of 60");
}

TEST_CASE("a minute is a minute in each spelling of a time") {
  const std::string rows = GENERATE(
      "2024-03-31 01:59:00 CET;2024-03-31 03:00:00 CEST",
      "2024-03-10 01:59 CST;2024-03-10 03:00 CDT", "2024-03-21 14:05 IST;2024-03-21 14:06 IST",
      "Thu Feb  3 23:59:15 CET 2022;Fri Feb  4 00:00:15 CET 2022",
      "Thu, 24 Feb 2022 00:01:15 +0100;Wed, 23 Feb 2022 23:02:15 GMT",
      "2019.12.16_11.49.59;2019.12.16_11.50.59", "20240321T140509Z;20240321T140609Z",
      "20240321145959;20240321150059", "202403211459;202403211500",
      "2024-03-21T14:05+01:00[Europe/Berlin];2024-03-21 13:06:00 +0000 UTC",
      "1711029909000;1711029969000");
  INFO(rows);
  CHECK(traced("start;end\n" + rows) == "0-60 of 60");
}

TEST_CASE("zones and patterns") {
  CHECK(traced("time,state\n2024-03-31 01:58:00 CET,up\n2024-03-31 01:59:00 CET,down\n2024-03-31 "
               "03:01:00 CEST,up\n") == "60-180 of 180");
  CHECK(traced("time,tz,state\n2024-03-31 01:59,CET,down\n2024-03-31 03:01,+02:00,up\n") ==
        "0-120 of 120");
  CHECK_THAT(traced("start,end\n2024-03-21 14:05 IST,2024-03-21 14:06 UTC\n"),
             refused_with("offset of 'ist'"));
  const std::string syslog = "start,end\nJun 30 23:59:59.5,Jul 1 00:00:01.25\n";
  CHECK_THAT(traced(syslog), refused_with("time-format"));
  CHECK(traced(syslog, "time-format: '%b %d %H:%M:%S.%f'") == "0-1.75 of 1.75");
  CHECK(traced("date,time,state\n051220,2359,down\n051320,0001,up\n",
               "time-format: '%m%d%y %H%M'") == "0-120 of 120");
}

TEST_CASE("a unit is known, or asked for") {
  CHECK(traced("start (s),duration (hrs)\n60,2\n") == "60-7260 of 7260");
  const std::string minutes =
      GENERATE("start (s),duration (m)\n60,2\n", "start,DurationInMinutes\n60,2\n",
               "start,outage_duration_mins\n60,2\n", "start,duration\n60,\"0 hrs, 2 mins\"\n",
               "start,duration\n60,PT2M\n", "start,duration\n60,0 days 00:02:00\n");
  CHECK(traced("start,duration\n0,\"1 day, 0:01\"\n") == "0-86460 of 86460");
  CHECK(traced(minutes) == "60-180 of 180");
  CHECK_THAT(traced("start,duration (ticks)\n60,2\n"), refused_with("\"unit: {duration: min}\""));
  CHECK(traced("start,duration (ticks)\n60,2\n", "unit: {duration: min}") == "60-180 of 180");
  CHECK(traced("start,duration (s)\n1,2\n", "unit: min") == "60-62 of 62");
  CHECK_THAT(traced("start (m),length (m)\n60,2\n"), refused_with("the unit 'm'"));
}

TEST_CASE("lists of outages are read as people keep them") {
  CHECK(traced("start,end,duration\n2025-03-01 08:00:00,2025-03-01 08:00:30,30\n2025-03-01 "
               "09:00:00,2025-03-01 09:01:00,60\n") == "0-30 3600-3660 of 3660");
  CHECK(traced("outage_start,outage_end\n2025-03-01 08:00:00,2025-03-01 08:00:30\n") ==
        "0-30 of 30");
  CHECK(traced("start,end\n2025-03-01 09:00:00,2025-03-01 09:01:00\n2025-03-01 08:00:00,2025-03-01 "
               "08:00:30\n") == "0-30 3600-3660 of 3660");
  CHECK(traced("start,end,duration\n60,150,90\n") == "60-150 of 150");
  CHECK(traced("id,down_at,up_at,cause\n1,50,60,rain\n2,10,20,fog\n3,70,80,fog\n3,70,80,fog\n") ==
        "10-20 50-60 70-80 of 80");
  CHECK_THAT(traced("start,end,bytes\n10,20,512\n"),
             read_with_warning("10-20 of 20", "taken for an outage"));
  CHECK_THAT(traced("start,end,duration\n60,150,30\n"),
             read_with_warning("60-150 of 150", "{end: none}"));
  CHECK_THAT(traced("start,end\n10,30\n20,25\n28,40\n"),
             read_with_warning("10-40 of 40", "overlap"));
  CHECK_THAT(traced("start,end\n10,30\n50,\n"), read_with_warning("10-30 of 50", "no end"));
  CHECK_THAT(traced("start,end\n0,10\n10,30\n"),
             read_with_warning("0-30 of 30", "without a break"));
  // A column of states must not be missed, whatever its heading and its words.
  CHECK_THAT(traced("start,end,note,how\n0,10,x,up\n20,30,y,down\n"), refused_with("{state: how}"));
  CHECK_THAT(traced("start,end,Lage\n0,10,gut\n10,30,schlecht\n"), refused_with("column 'Lage'"));
  CHECK(traced("start,end,Lage\n0,10,gut\n10,30,schlecht\n", "offline-when: Lage = schlecht") ==
        "10-30 of 30");
}

TEST_CASE("states have many words") {
  const std::string text =
      GENERATE("time,status\n0,Connected\n60,Disconnected\n90,Connected\n",
               "time,online\n0,1.0\n60,0.0\n90,1.0\n", "time,is_offline\n0,no\n60,TRUE\n90,0\n",
               "ts,Link Status\n0,OK\n60,Request timed out\n90,LINK_UP\n",
               "2025-03-01 08:01:30,UP,\n2025-03-01 08:01:00,DOWN,\n2025-03-01 08:00:00,UP,\n");
  CHECK(traced(text) == "60-90 of 90");
}

TEST_CASE("a log may end offline, but must show the link up at some time") {
  CHECK_THAT(traced("time,online\n0,1\n60,0\n90,1\n120,0\n"),
             read_with_warning("60-90 of 120", "ends offline"));
  CHECK_THAT(traced("time,online\n0,1\n60,0\n90,0\n"),
             read_with_warning("60-90 of 90", "ends offline"));
  CHECK_THAT(traced("time,status\n0,DOWN\n7,DOWN\n900,DOWN\n"),
             refused_with("no row says that the link is up"));
}

TEST_CASE("samples that are a moment late are sorted, but not those of a clock that was set back") {
  CHECK_THAT(traced("time,state\n0,up\n101,up\n100,down\n200,up\n"),
             read_with_warning("100-101 of 200", "sorted"));
  CHECK_THAT(traced("time,state\n0,up\n9000,up\n5400,down\n900000,up\n"),
             refused_with("time goes backwards"));
}

TEST_CASE("the durations of probes are not those of states") {
  const std::string pings =
      "timestamp,status,duration\n2025-03-01 08:00:00,up,0.03\n2025-03-01 "
      "08:00:30,up,0.04\n2025-03-01 08:01:00,up,0.03\n";
  CHECK_THAT(traced(pings), read_with_warning("of 60", "covers 0.17%"));
  CHECK(traced(pings, "columns: {duration: none}") == "of 60");
  CHECK_THAT(traced("time,status,duration\n0,up,0.1\n30,down,2\n60,up,0.1\n"),
             read_with_warning("30-60 of 60", "probes"));
  CHECK(traced("time,status,duration\n0,up,30\n30,down,2\n32,up,8\n") == "30-32 of 40");
  CHECK_THAT(traced("start,state,duration\n0,up,1\n50,up,1\n"),
             read_with_warning("1-50 of 51", "cover 3.9%"));
  CHECK_THAT(traced("time,status,duration\n0,up,45\n30,up,52\n"), refused_with("{duration: none}"));
}

TEST_CASE("a table of changes may have further columns that sound like times") {
  const std::string text = GENERATE(
      "time,state,downtime\n0,up,0\n60,down,0\n120,up,60\n",
      "time [sec.],state,finished\n0,up,no\n60,down,no\n120,up,yes\n",
      "time,state,timezone\n8:00:00,up,Eastern\n8:01:00,down,Eastern\n8:02:00,up,Eastern\n");
  CHECK(traced(text) == "60-120 of 120");
  CHECK_THAT(traced("time,state,downtime\n0,down,5\n60,down,5\n"),
             refused_with("{duration: downtime}"));
}

TEST_CASE("the rows of several devices are never merged in silence") {
  const std::string rows = "0,a,up\n0,b,up\n60,a,down\n70,b,up\n150,a,up\n";
  CHECK_THAT(traced("time,device,state\n" + rows),
             refused_with("the column 'device' names several devices: a, b"));
  CHECK(traced("time,device,state\n" + rows, "device: a") == "60-150 of 150");
  CHECK(traced("time,device,state\n" + rows, "columns: {device: none}") == "60-70 of 150");
  CHECK_THAT(traced("time,device,state\n" + rows, "device: c"), refused_with("no row of 'c'"));
  CHECK_THAT(traced("time,ip,state\n" + rows), refused_with("several devices"));
  CHECK_THAT(traced("time,Wagen,state\n" + rows),
             read_with_warning("60-70 of 150", "{device: Wagen}"));
  CHECK(traced("time,ip,state\n0,a,up\n5,,down\n9,b,up\n") == "5-9 of 9");
}

TEST_CASE("a drive test becomes a trace by a threshold") {
  const std::string drive =
      "Timestamp;RSRP;DL_bitrate;State\n0;-90;800;D\n1;-110;0;D\n2;-110,5;0;D\n3;-;20;I\n4;-95;900;"
      "D\n";
  CHECK_THAT(traced(drive), refused_with("offline-when"));
  CHECK_THAT(traced(drive, "offline-when: RSRP < -110"),
             read_with_warning("2-4 of 4", "not known in 1 row"));
  CHECK(traced(drive, "offline-when: [RSRP <= -110, RSRP = -]") == "1-4 of 4");
  CHECK(traced(drive, "offline-when: DL_bitrate = 0") == "1-3 of 4");
  CHECK(traced("0,x,12 ms\n1,x,timeout\n2,x,900 ms\n3,x,9 ms\n",
               "columns: {time: 1}, offline-when: [3 > 500, 3 = Timeout]") == "1-3 of 3");
  CHECK_THAT(traced("t,rate\n0,2 Mbps\n1,900 kbps\n", "offline-when: rate < 1"),
             refused_with("another unit"));
  CHECK_THAT(traced("t,rate\n0,5\n1,5\n2,0\n60,0\n61,5\n", "offline-when: rate < 1"),
             read_with_warning("2-61 of 61", "none for 58 s"));
  CHECK_THAT(traced(drive, "offline-when: RSPR < -110"), refused_with("did you mean 'RSRP'"));
}

TEST_CASE("the keys of a table are checked") {
  const std::string text = "start,end\n1,2\n";
  CHECK(traced("Von,Bis\n1,2\n", "columns: {time: 1, end: 2}") == "1-2 of 2");
  CHECK_THAT(traced(text, "columns: {tiem: start}"), refused_with("did you mean 'time'"));
  CHECK_THAT(traced(text, "columns: {time: 3}"), refused_with("has no column '3'"));
  CHECK_THAT(traced(text, "unit: weeks"), refused_with("weeks"));
  CHECK_THAT(traced(text, "time-format: [clock, elapsed]"), refused_with("contradicts"));
  CHECK_THAT(traced(text, "offline-when: end"), refused_with("compares nothing"));
  CHECK_THAT(traced(text, "device: a"), refused_with("no column of devices"));
}

TEST_CASE("a table that stored results hold is read as it was then, with a warning") {
  const auto stored = [](const std::string& table) {
    return described_trace(
        parse_scenario({"s.yaml", scenario_tracing(""), {}, {{"t.csv", table}}}));
  };
  CHECK_THAT(stored("start,end\n1:00,2:30\n"), read_with_warning("3600-9000 of 9000", "m:ss"));
  CHECK_THAT(stored("start,duration (ticks)\n60,2\n"), read_with_warning("60-62 of 62", "ticks"));
  CHECK_THAT(stored("time,device,state\n0,a,down\n9,b,up\n"),
             read_with_warning("0-9 of 9", "devices"));
}

}  // namespace
}  // namespace notspot::testing
