// A check of the user's own: an entry of the scenario's `properties`.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "model/expectations.h"

namespace notspot {

// What a selector asks of one field. All that is set must hold.
struct FieldTest {
  std::string name;
  std::optional<std::string> equals;
  std::optional<double> over;
  std::optional<double> under;
  std::function<bool(std::string_view)> matches;
  bool as_text = false;  // `equals` was quoted, so "1.10" is not 1.1.
};

struct Selector {
  std::vector<FieldTest> tests;
  std::string text;  // For messages: "'reply' with seconds over 1".
  Location where;

  const FieldTest* test_of(std::string_view field) const;
  // Whether it asks for events of this kind, by name or by a pattern.
  bool names_kind(std::string_view kind) const;
};

// A program that judges the whole history.
struct JudgeCommand {
  std::vector<std::string> words;
  std::filesystem::path folder;  // The scenario's.
  // The texts of the files in that folder which the words name, so that a replay has them.
  std::map<std::string, std::string> files;
};

// Lays those files out in another folder.
void write_judge_files(const JudgeCommand& command, const std::filesystem::path& folder);

struct Property {
  enum class Form { never, eventually, after, count, sum, judge };

  std::string name;
  std::string question;
  Form form = Form::never;
  Selector subject;
  std::optional<bool> while_offline;  // Of the subject's device.

  // For `after`:
  Selector then;
  std::vector<std::string> same;
  std::optional<Duration> within;

  // For `count` and `sum`:
  std::string summed;
  std::optional<Duration> per;  // By default the whole run.
  double at_most = 0;

  JudgeCommand judge;

  // For `eventually`:
  std::vector<std::vector<std::string>> fleets;  // The members of each.
  bool of_each_member = false;                   // Its subject names a fleet.
};

// Those that are not off.
std::vector<const Property*> properties_of(const Expectations& expect);

// Whether a selector of one of them asks for events of this kind.
bool is_selected_kind(const Expectations& expect, std::string_view kind);

// What the harness logs only where the scenario's `log-events` or a property asks for it.
namespace events {
// With `bytes` and `packets` both ways, and the bytes `sent` and `received`.
inline constexpr std::string_view traffic = "traffic";
// Both with the far end's `port`. A reset is `by` the "device" or its "peer".
inline constexpr std::string_view connection_attempt = "connection-attempt";
inline constexpr std::string_view connection_reset = "connection-reset";
// Of a step's command, with `program`, `step`, `status` and `seconds`.
inline constexpr std::string_view command_ended = "command-ended";
// The `joules` that a Wi-Fi radio drew since the last such event. `active` of them are over its
// idle draw.
inline constexpr std::string_view radio_energy = "radio-energy";
// At the end, for each `direction` of a link: its `packets`, those `lost`, and the mean `delay` and
// `jitter`.
inline constexpr std::string_view link_flow = "link-flow";

inline constexpr std::array optional_kinds{traffic,       connection_attempt, connection_reset,
                                           command_ended, radio_energy,       link_flow};
}  // namespace events

}  // namespace notspot
