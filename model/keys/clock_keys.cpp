#include "model/keys/clock_keys.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/text/spellings.h"
#include "base/text/text.h"
#include "model/keys/key_table.h"
#include "model/scenario.h"

namespace notspot {
namespace {

const Choices<ClockKind> clock_kinds{{"real", ClockKind::real},
                                     {"virtual", ClockKind::virtual_time}};

constexpr const char* guest_date_pattern =
    R"(\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)? ?(Z|[-+]\d\d:\d\d)?)?)";

const ValueShape guest_date_shape{[](Schema& schema) {
  describe_pattern(schema, guest_date_pattern, {"2030-01-01", "2038-01-19T03:00:00Z"});
}};

Duration read_guest_date(const YamlEntry& entry) {
  constexpr std::chrono::sys_days too_late = std::chrono::year{2200} / 1 / 1;
  const std::string text = read_text(entry);
  std::optional<Duration> date;
  if (RE2::FullMatch(text, guest_date_pattern)) date = spelt_moment(text, DateOrder::day_first);
  if (!date) {
    reject(entry, fmt::format("'{}' takes a date, not '{}'", entry.key, printable(text)),
           "write it as 2030-01-01 or 2030-01-01T12:00:00Z");
  }
  // Linux cannot set its clock much further.
  if (*date < Duration::zero() || *date >= too_late.time_since_epoch())
    reject(entry, fmt::format("'{}' must lie in the years from 1970 to 2199", entry.key));
  return *date;
}

std::uint64_t read_guest_memory(const YamlEntry& entry) {
  const std::uint64_t bytes = read_size(entry);
  if (bytes < std::uint64_t{128} << 20 || bytes > std::uint64_t{64} << 30)
    reject(entry, fmt::format("'{}' must lie between 128MiB and 64GiB", entry.key));
  return bytes;
}

const KeyTable<GuestSettings> guest_keys{
    "the guest",
    {{"memory", "how much all the programs of a trial have together", shapes::size,
      [](GuestSettings& s, const YamlEntry& e) { s.memory = read_guest_memory(e); }},
     {"date", "when its clock starts, in UTC unless it has an offset", guest_date_shape,
      [](GuestSettings& s, const YamlEntry& e) { s.date = read_guest_date(e); }},
     {"patience", "how long a program may compute with the clock standing still", shapes::duration,
      [](GuestSettings& s, const YamlEntry& e) {
        s.patience = read_duration(e, std::chrono::milliseconds{100});
      }}}};

}  // namespace

const ValueShape shapes::clock = one_of<clock_kinds>;
const ValueShape shapes::guest = keys_of<guest_keys>;

ClockKind read_clock(const YamlEntry& entry) { return read_choice(entry, clock_kinds); }

GuestSettings read_guest(const YamlEntry& entry) {
  GuestSettings settings;
  read_keys(entry.value, guest_keys, settings);
  return settings;
}

void check_clock(const ProgramSettings& settings, const YamlNode& root) {
  for (const YamlEntry& entry : root.entries) {
    if (entry.key == "speed" && settings.clock == ClockKind::virtual_time && settings.speed > 1)
      reject(entry, "'speed' goes only with 'clock: real'",
             "leave it out, as virtual time is as fast as the programs allow; or set clock=real");
    // Memory and patience do no harm, and so `--set clock=real` works.
    if (entry.key == "guest" && settings.clock == ClockKind::real && settings.guest.date)
      reject(entry, "'guest.date' goes only with 'clock: virtual'",
             "in real time, programs see today's date");
  }
}

bool has_virtual_time(const Scenario& scenario) {
  return scenario.programs.clock == ClockKind::virtual_time && has_programs(scenario);
}

}  // namespace notspot
