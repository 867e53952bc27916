// Real programs, which take the place of the built-in software.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/diagnostic.h"
#include "base/text/units.h"

namespace notspot {

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

enum class Stream { out, err, log };

// Turns a line of output into an event. The pattern's named groups become its fields.
struct EventPattern {
  std::string match;  // RE2.
  std::string event;
  std::optional<Stream> from;  // By default all three.
  NamedTexts fields;           // "${name}" in a value stands for that group.
};

struct Environment {
  NamedTexts values;
  std::vector<Located<std::string>> passed;  // Names of ours, whose values are never saved.
};

// What shows that the next program may start. With none of the three, the program's going idle.
struct Readiness {
  std::optional<int> port;
  std::optional<std::string> line;  // RE2.
  std::optional<int> exit;          // It only sets something up, and ends with this status.
  Duration within = std::chrono::seconds{30};
};

// Also the command of a step, and one that collects.
struct Program {
  std::string name;  // No two of one device's `programs` have the same.
  std::vector<std::string> run;
  Environment environment;
  Readiness ready;
  std::vector<EventPattern> events;
  std::string log;  // A file in the working directory, or empty.
  std::optional<Duration> produces_every;
  bool may_fail = false;
  Location where;
};

// What runs on one device.
struct Deployment {
  std::vector<Program> programs;
  std::vector<Program> collect;
  std::vector<std::string> hostnames;
  Environment environment;
};

struct Restart {
  std::string name;        // As the scenario wrote it.
  std::size_t device = 0;  // In Scenario::devices.
  std::vector<std::size_t>
      programs;         // In that device's, ascending. None for the built-in software.
  bool gently = false;  // By SIGTERM, and not as a power cut would.
  Duration down{};      // How long they stay stopped.
  bool operator==(const Restart&) const = default;
};

struct SentLine {
  std::size_t program = 0;  // Among those of the step's device.
  std::string line;
};

struct MovedName {
  std::string name;
  std::size_t to = 0;  // In Scenario::devices.
};

// A server whose programs stop for good.
struct Retirement {
  std::size_t device = 0;
  bool refuses = false;  // Its machine stays, and refuses connections. Otherwise it falls silent.
};

// What a step does as it begins, in this order, but that names move and servers retire first.
struct StepActions {
  std::vector<Restart> restart;
  std::vector<SentLine> send;
  std::vector<Program> run;
  std::vector<MovedName> move;
  std::vector<Retirement> retire;

  // Whether the step takes something away that software relied on.
  bool disrupts() const { return !restart.empty() || !move.empty() || !retire.empty(); }
};

// How programs find the devices by name.
struct NameSettings {
  bool dns = false;  // From a resolver beyond the links, and not from a file.
  Duration time_to_live = std::chrono::seconds{30};
};

enum class ClockKind { real, virtual_time };

// The machine in which a trial runs under `clock: virtual`.
struct GuestSettings {
  std::optional<std::uint64_t> memory;  // In bytes.
  std::optional<Duration> date;         // At which it starts, from 1970 UTC.
  // How long a program may compute with the clock standing still.
  Duration patience = std::chrono::seconds{5};
};

// The keys that hold for all the programs of a scenario.
struct ProgramSettings {
  std::vector<Located<std::string>> files;  // Relative to the scenario.
  double speed = 1;
  bool accept_approximate = false;
  std::optional<Duration> max_lag;
  ClockKind clock = ClockKind::real;
  GuestSettings guest;
  NameSettings names;
};

struct Scenario;

// Whether real programs take the place of the built-in software.
bool has_programs(const Scenario& scenario);

// Whether they do, and under `clock: virtual`.
bool has_virtual_time(const Scenario& scenario);

// Every program, collecting command and step's command, with the position of its device.
std::vector<std::pair<std::size_t, const Program*>> all_programs(const Scenario& scenario);

// "stdout", "stderr" or "log".
std::string_view to_string(Stream stream);

}  // namespace notspot
