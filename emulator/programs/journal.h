// The one way from a trial's programs into its history.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>

#include "emulator/programs/output/secrets.h"
#include "history/event.h"
#include "model/scenario.h"

namespace notspot {

// A program, as the history and the messages know it.
struct Author {
  const Device& device;
  const Program& program;
  std::string label;  // The program's name; a step's command also names its step.
  bool collects = false;

  // "sensor on truck"
  std::string describe() const { return label + " on " + device.name; }
};

class Journal {
 public:
  static constexpr std::size_t most_events = 1'000'000;
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  Journal(const Scenario& scenario, std::function<Duration()> now, EventSink sink);

  Duration now() const { return now_(); }
  const Secrets& secrets() const { return secrets_; }

  // An event of the harness's own.
  void note(const std::string& device, std::string_view kind, std::vector<Field> fields);
  // An event that a program made, in `line`. Throws std::runtime_error where the checks could not
  // read it, and past the limits.
  void take(const Author& author, Event event, std::string_view line);
  // A line that looks like an event and gave none. It `spoils` the history if a check would have
  // read it, unless it only quotes an event that was taken.
  void drop(const Author& author, std::string_view why, std::string_view line, bool spoils);

  // Whether the scenario or one of its properties asks for events of this kind.
  bool is_asked_for(std::string_view kind) const;
  // Whether a property may read events of this kind, which the checks do not. It is empty if
  // unknown.
  bool may_be_judged(std::string_view kind) const;

  // From now on programs are being shut down, so only what they say of their data counts in full.
  void close() { closed_ = true; }

 private:
  void complete(const Author& author, Event& event) const;

  const Scenario& scenario_;
  const std::vector<Device>& devices_;
  std::function<Duration()> now_;
  EventSink sink_;
  Secrets secrets_;
  std::string only_linked_;  // The device that has a link, if just one has.
  std::size_t events_ = 0;
  std::size_t bytes_ = 0;
  bool closed_ = false;
  std::unordered_set<std::size_t> lines_taken_;  // Hashes of those that hold JSON.
  std::map<std::string, std::size_t> drops_;     // By program and reason.
};

}  // namespace notspot
