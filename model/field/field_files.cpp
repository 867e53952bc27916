#include "model/field/field_files.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>
#include <variant>

#include "base/text/decoding.h"
#include "model/field/recorded_link.h"
#include "model/field/route.h"

namespace notspot {
namespace {

constexpr std::size_t most_attached_bytes = std::size_t{256} << 20;
constexpr std::size_t most_kept_points = 20'000'000;  // Waypoints, and lines of traces.

// Results that an earlier version stored must open, though it took their tables without asking.
LinkTrace parse_stored_trace(const std::string& text, const std::string& file) {
  try {
    return parse_link_trace(text, file);
  } catch (const InputError& doubt) {
    using enum ColumnRole;
    TableOptions unasked{.time_format = {.minutes_first = false, .of_day = false}};
    for (const ColumnRole role : {date, end_date, zone, device})
      unasked.columns[role] = {std::string{no_column}};
    // Its unit for those that it did not know was the second.
    if (doubt.diagnostic().message.starts_with("the unit")) unasked.unit = "s";
    LinkTrace trace = parse_link_trace(text, file, unasked);
    trace.warnings.push_back(doubt.diagnostic());
    return trace;
  }
}

class FieldLoader {
 public:
  explicit FieldLoader(Scenario& scenario) : scenario_{scenario} {
    for (const auto& file : scenario.source.attached) stored_.insert(file.first);
  }

  void load() {
    for (DeviceId id = 0; id < scenario_.devices.size(); ++id) {
      Device& device = scenario_.devices[id];
      // The members of a fleet share theirs.
      if (device.link && device.link->trace && (!device.fleet || device.fleet->first == id))
        load_trace(*device.link->trace);
      if (device.route) load_route_of_device(id);
    }
    for (Step& step : scenario_.process.steps) load_route_of_step(step);
  }

 private:
  using Movements = std::variant<Gpx, Ns2Nodes>;

  std::string shown(const Located<std::string>& name) const {
    return path_beside(scenario_.source, name.value);
  }

  const std::string& text_of(const Located<std::string>& name) {
    auto& attached = scenario_.source.attached;
    if (const auto found = attached.find(name.value); found != attached.end()) return found->second;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(shown(name), ignored)) {
      throw InputError{name.where, fmt::format("there is no file {}", shown(name)),
                       "its path is relative to the scenario"};
    }
    std::vector<Diagnostic> only_about_names;
    std::string text = read_legacy_text(shown(name), only_about_names);
    bytes_ += text.size();
    if (bytes_ > most_attached_bytes) {
      throw InputError{name.where, fmt::format("the traces and routes are over the limit of {} MiB",
                                               most_attached_bytes >> 20)};
    }
    return attached[name.value] = std::move(text);
  }

  void count_points(std::size_t points, const Located<std::string>& name) {
    points_ += points;
    if (points_ <= most_kept_points) return;
    throw InputError{
        name.where,
        fmt::format("the traces and routes are over the limit of {} points", most_kept_points)};
  }

  std::shared_ptr<const Playback> playback_of(const Located<std::string>& name,
                                              RecordedLink& link) {
    const PlaybackSettings& settings = link.settings;
    // Links that read a file in the same way share the work.
    std::optional<LinkTrace> own;
    if (!link.table.empty()) {
      own = parse_link_trace(text_of(name), shown(name), link.table);
    } else if (!traces_.contains(name.value)) {
      traces_.emplace(name.value, stored_.contains(name.value)
                                      ? parse_stored_trace(text_of(name), shown(name))
                                      : parse_link_trace(text_of(name), shown(name)));
    }
    LinkTrace& trace = own ? *own : traces_.at(name.value);
    for (Diagnostic& warning : std::exchange(trace.warnings, {}))
      link.warnings.push_back(std::move(warning));
    if (settings.from >= trace.length) {
      throw InputError{name.where, fmt::format("'from' is past the trace's end, at {}",
                                               format_duration(trace.length))};
    }
    count_points(trace.chances.size() + trace.down.size(), name);
    return std::make_shared<const Playback>(trace, settings);
  }

  void load_trace(RecordedLink& link) {
    if (link.up.file) link.up.playback = playback_of(*link.up.file, link);
    if (!link.down.file) return;
    const bool same = link.up.file && link.up.file->value == link.down.file->value;
    link.down.playback = same ? link.up.playback : playback_of(*link.down.file, link);
  }

  const Movements& movements_of(const Located<std::string>& name) {
    if (const auto found = movements_.find(name.value); found != movements_.end())
      return found->second;
    const std::string& text = text_of(name);
    return movements_[name.value] = looks_like_xml(text)
                                        ? Movements{parse_gpx(text, shown(name))}
                                        : Movements{parse_ns2_movements(text, shown(name))};
  }

  void load_route(Route& route) {
    const Movements& movements = movements_of(route.file);
    if (const Gpx* gpx = std::get_if<Gpx>(&movements)) {
      std::optional<GeoPoint>& origin = scenario_.site.origin;
      if (!origin) origin = points_of(gpx->tracks).front().place;
      route.track = route_along(route, *gpx, *origin, text_of(route.file), shown(route.file));
    } else {
      route.track = route_along(route, std::get<Ns2Nodes>(movements));
    }
    count_points(route.track.size(), route.file);
  }

  // The members of a fleet take the nodes of an ns-2 file in turn, or else share one route.
  void load_route_of_device(DeviceId id) {
    Device& device = scenario_.devices[id];
    const std::size_t member = device.fleet ? id - device.fleet->first : 0;
    const Ns2Nodes* nodes = std::get_if<Ns2Nodes>(&movements_of(device.route->file));
    if (device.fleet && !device.route->node && nodes && nodes->size() > 1) {
      if (nodes->size() < device.fleet->count) {
        throw InputError{device.route->file.where,
                         fmt::format("the fleet has {} members, and the file only {} nodes",
                                     device.fleet->count, nodes->size()),
                         "lower 'count', or let them all follow one 'node'"};
      }
      device.route = std::make_shared<Route>(*device.route);
      device.route->node = {std::next(nodes->begin(), static_cast<std::ptrdiff_t>(member))->first};
    } else if (member > 0) {
      return;
    }
    load_route(*device.route);
  }

  void load_route_of_step(Step& step) {
    const Device& device = scenario_.devices[step.device];
    if (device.route && (step.at || step.route)) {
      throw InputError{step.where,
                       fmt::format("step '{}' moves '{}', which follows a route of its own",
                                   step.name, declared_name(device)),
                       "give the route either to the device or to its steps"};
    }
    if (!step.route) return;
    load_route(*step.route);
    step.at = step.route->track.back().at;
    if (step.route->sets_duration) step.duration = step.route->track.back().t;
  }

  Scenario& scenario_;
  std::set<std::string> stored_;
  std::map<std::string, LinkTrace> traces_;
  std::map<std::string, Movements> movements_;
  std::size_t bytes_ = 0;
  std::size_t points_ = 0;
};

}  // namespace

std::filesystem::path path_beside(const ScenarioSource& source, const std::string& name) {
  return std::filesystem::path{source.file}.parent_path() / name;
}

void load_field_files(Scenario& scenario) { FieldLoader{scenario}.load(); }

}  // namespace notspot
