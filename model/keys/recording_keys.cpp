// The keys that name a recording: a link's `trace`, and the `route` of a device or a step.
#include <fmt/core.h>

#include <array>
#include <limits>

#include "base/text/text.h"
#include "model/field/recorded_link.h"
#include "model/field/route.h"
#include "model/keys/field_keys.h"
#include "model/keys/key_table.h"
#include "model/keys/table_keys.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

Located<std::string> read_located_name(const YamlEntry& entry) {
  return {read_name(entry), entry.value.where};
}

Duration read_end_after(const YamlEntry& entry, Duration from) {
  const Duration to = read_duration(entry);
  if (to <= from) reject(entry, "'to' must be later than 'from'");
  return to;
}

void read_direction_file(RecordedLink::Direction& direction, const YamlEntry& entry) {
  if (direction.file)
    reject(entry, "'file' is for both directions", "give either 'file', or 'up' and 'down'");
  direction.file = read_located_name(entry);
}

const KeyTable<RecordedLink> trace_keys{
    "a trace",
    {{"file", "the recording, for both directions", shapes::text,
      [](RecordedLink& t, const YamlEntry& e) { t.up.file = t.down.file = read_located_name(e); }},
     {"up", "the recording of the direction from the device", shapes::text,
      [](RecordedLink& t, const YamlEntry& e) { read_direction_file(t.up, e); }},
     {"down", "the recording of the direction to the device", shapes::text,
      [](RecordedLink& t, const YamlEntry& e) { read_direction_file(t.down, e); }},
     {"gap", "the longest silence that is not yet an outage", shapes::duration,
      [](RecordedLink& t, const YamlEntry& e) {
        t.settings.gap = read_duration(e, std::chrono::milliseconds{1});
      }},
     {"from", "where in the recording to begin", shapes::duration,
      [](RecordedLink& t, const YamlEntry& e) { t.settings.from = read_duration(e); }},
     {"to", "where in the recording to end", shapes::duration,
      [](RecordedLink& t, const YamlEntry& e) {
        t.settings.to = read_end_after(e, t.settings.from);
      }},
     {"repeat", "whether it begins again at its end", shapes::on_off,
      [](RecordedLink& t, const YamlEntry& e) { t.settings.repeat = read_switch(e); }},
     {"columns", "which column of a table has which role", shapes::table_columns,
      [](RecordedLink& t, const YamlEntry& e) { read_table_columns(t.table, e); }},
     {"unit", "the unit of a table's numbers", shapes::table_unit,
      [](RecordedLink& t, const YamlEntry& e) { read_table_unit(t.table, e); }},
     {"time-format", "how a table spells times", shapes::list_of<shapes::text>,
      [](RecordedLink& t, const YamlEntry& e) { read_time_format(t.table, e); }},
     {"device", "the device whose rows of a table are read", shapes::text,
      [](RecordedLink& t, const YamlEntry& e) { t.table.device = read_located_name(e); }},
     {"offline-when", "which rows of a table are offline, as 'RSRP < -110'",
      shapes::list_of<shapes::text>,
      [](RecordedLink& t, const YamlEntry& e) { read_offline_when(t.table, e); }}},
    "file"};

// In m/s.
double read_travel_speed(const YamlEntry& entry) {
  constexpr std::array<std::pair<std::string_view, double>, 4> units{
      {{"km/h", 1 / 3.6}, {"m/s", 1}, {"mph", 0.44704}, {"kn", 1852.0 / 3600}}};
  const std::string text = read_text(entry);
  for (const auto& [unit, scale] : units) {
    if (!text.ends_with(unit)) continue;
    const auto number = parse_number(trimmed(text.substr(0, text.size() - unit.size())));
    if (number && *number > 0) return *number * scale;
  }
  reject(entry, fmt::format("'{}' takes a speed, not '{}'", entry.key, text),
         "write it as 30km/h; the units are km/h, m/s, mph and kn");
}

const ValueShape travel_speed_shape{[](Schema& schema) {
  describe_pattern(schema, "[0-9.] *(km/h|m/s|mph|kn)$", {"30km/h", "1.5m/s"});
}};

const KeyTable<Route> route_keys{
    "a route",
    {{"file", "a GPX file or an ns-2 movement file", shapes::text,
      [](Route& r, const YamlEntry& e) { r.file = read_located_name(e); }, true},
     {"node", "the number of a node in the ns-2 file",
      shapes::whole<0, std::numeric_limits<int>::max()>,
      [](Route& r, const YamlEntry& e) {
        r.node = {static_cast<int>(read_integer(e)), e.value.where};
      }},
     {"track", "the name or number of a track in the GPX file", shapes::text,
      [](Route& r, const YamlEntry& e) { r.gpx_track = read_located_name(e); }},
     {"speed", "an even speed, in place of the recorded times", travel_speed_shape,
      [](Route& r, const YamlEntry& e) { r.speed = read_travel_speed(e); }},
     {"from", "how long after its start to begin", shapes::duration,
      [](Route& r, const YamlEntry& e) {
        r.from = {read_duration(e), e.value.where};
      }},
     {"to", "how long after its start to end", shapes::duration,
      [](Route& r, const YamlEntry& e) {
        r.to = {read_end_after(e, r.from ? r.from->value : Duration::zero()), e.value.where};
      }}},
    "file"};

}  // namespace

const ValueShape shapes::trace = keys_of<trace_keys>;
const ValueShape shapes::route = keys_of<route_keys>;

void read_trace(Link& link, const YamlEntry& entry) {
  if (link.kind != LinkKind::plain)
    reject(entry, "only a plain link can replay a trace", "write 'kind: plain'");
  const std::string hint = "write 'trace: FILE', or 'trace: {up: FILE, down: FILE}'";
  if (entry.value.kind == YamlNode::Kind::list) reject(entry, "'trace' takes no list", hint);
  link.trace = std::make_shared<RecordedLink>();
  read_keys(entry.value, trace_keys, *link.trace);
  if (!link.trace->up.file && !link.trace->down.file) reject(entry, "the trace has no file", hint);
}

std::shared_ptr<Route> read_route(const YamlEntry& entry, const std::optional<Position>& at) {
  if (at)
    reject(entry, "a route says where the device is, and so does 'at'", "remove one of the two");
  auto route = std::make_shared<Route>();
  read_keys(entry.value, route_keys, *route);
  return route;
}

void keep_own_duration(Step& step) {
  if (step.route) step.route->sets_duration = false;
}

}  // namespace notspot
