#include "report/recording_facts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "model/field/earth.h"
#include "model/field/gpx.h"
#include "model/field/link_trace.h"
#include "model/field/ns2_movements.h"
#include "model/field/route.h"

namespace notspot {
namespace {

using Facts = nlohmann::ordered_json;

Facts link_facts(const LinkTrace& trace, Duration gap) {
  const bool metered = trace.format == LinkTrace::Format::mahimahi;
  Facts facts{{"format", metered ? "mahimahi" : "csv"}, {"duration_s", to_seconds(trace.length)}};
  if (metered) {
    const auto bits = static_cast<double>(8 * bytes_per_chance * trace.chances.size());
    facts["lines"] = trace.chances.size();
    facts["first_s"] = to_seconds(trace.chances.front());
    facts["mean_mbit_s"] = bits / to_seconds(trace.length) / 1e6;
    facts["gap_over_s"] = to_seconds(gap);
  } else {
    facts["counted_from"] = trace.counts_from_first_row ? "first row" : "zero";
    for (const auto& [role, name] : trace.columns)
      facts["columns"].push_back({{"role", role}, {"name", valid_utf8(name)}});
  }
  const std::vector<Interval> gaps = metered ? gaps_over(trace.chances, gap) : trace.down;
  Duration total{};
  Facts listed = Facts::array();
  for (const Interval& one : gaps) {
    total += one.length();
    listed.push_back(
        {{"starts_s", to_seconds(one.begin)}, {"duration_s", to_seconds(one.length())}});
  }
  facts["total_gap_s"] = to_seconds(total);
  if (!gaps.empty()) {
    const Interval longest = std::ranges::max(gaps, {}, &Interval::length);
    facts["longest_gap_s"] = to_seconds(longest.length());
    facts["longest_gap_starts_s"] = to_seconds(longest.begin);
  }
  facts["gaps"] = std::move(listed);
  return facts;
}

// The length is that within segments, and the times are those of the points that have one.
void add_gpx_facts(const std::vector<GpxTrack>& tracks, Facts& facts) {
  std::size_t segments = 0;
  std::size_t points = 0;
  double metres = 0;
  std::vector<Duration> times;
  Duration longest_step{};
  for (const GpxTrack& track : tracks) {
    segments += track.segments.size();
    for (const std::vector<GpxPoint>& segment : track.segments) {
      points += segment.size();
      for (std::size_t i = 0; i < segment.size(); ++i) {
        if (i > 0) metres += distance(segment[i - 1].place, segment[i].place);
        if (!segment[i].time) continue;
        if (!times.empty()) longest_step = std::max(longest_step, *segment[i].time - times.back());
        times.push_back(*segment[i].time);
      }
    }
  }
  facts["duration_s"] =
      times.empty() ? 0 : to_seconds(std::ranges::max(times) - std::ranges::min(times));
  facts["length_m"] = metres;
  facts["segments"] = segments;
  facts["points"] = points;
  facts["timed_points"] = times.size();
  facts["longest_time_step_s"] = to_seconds(longest_step);
}

Facts gpx_facts(const Gpx& gpx) {
  Facts facts{{"format", "gpx"},
              {"version", valid_utf8(gpx.version)},
              {"creator", valid_utf8(gpx.creator)}};
  add_gpx_facts(gpx.tracks, facts);
  const GeoPoint first = points_of(gpx.tracks).front().place;
  facts["first_lat"] = first.latitude;
  facts["first_lon"] = first.longitude;
  Facts& tracks = facts["tracks"];
  for (const GpxTrack& track : gpx.tracks) {
    Facts one{{"track", tracks.size() + 1}, {"name", track.name}};
    add_gpx_facts({track}, one);
    tracks.push_back(std::move(one));
  }
  return facts;
}

Facts ns2_facts(const Ns2Nodes& nodes) {
  std::size_t setdests = 0;
  Duration last_setdest{};
  Duration longest{};
  double fastest = 0;
  Facts listed = Facts::array();
  for (const auto& [number, node] : nodes) {
    std::optional<Duration> first;
    for (const Ns2Order& order : node.orders) {
      if (order.axis) continue;
      ++setdests;
      first = first.value_or(order.t);
      last_setdest = std::max(last_setdest, order.t);
      fastest = std::max(fastest, order.speed);
    }
    const Track track = track_of(node);
    longest = std::max(longest, track.back().t);
    listed.push_back({{"node", number},
                      {"start_x", node.start.x},
                      {"start_y", node.start.y},
                      {"first_setdest_s", to_seconds(first.value_or(Duration::zero()))},
                      {"duration_s", to_seconds(track.back().t)},
                      {"length_m", length_of(track)}});
  }
  return {{"format", "ns-2"},         {"duration_s", to_seconds(longest)},
          {"setdests", setdests},     {"last_setdest_s", to_seconds(last_setdest)},
          {"max_speed_m_s", fastest}, {"nodes", std::move(listed)}};
}

void warn_if_too_long(Duration length, const std::string& file, std::vector<Diagnostic>& warnings) {
  if (length <= longest_trial) return;
  warnings.push_back({{file},
                      fmt::format("it lasts {}, and a trial at most {}", format_duration(length),
                                  format_duration(longest_trial)),
                      "in a scenario, choose a part with 'from' and 'to'"});
}

// `follow` does what a scenario does with a route that has no key but its file.
template <class Follow>
void try_as_route(const std::string& file, std::vector<Diagnostic>& warnings,
                  const Follow& follow) {
  try {
    warn_if_too_long(follow(Route{.file = {file, {file}}}).back().t, file, warnings);
  } catch (const InputError& refusal) {
    warnings.push_back(refusal.diagnostic());
  }
}

std::string fact_text(const Facts& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  return value.is_number_float()
             ? fmt::format("{:.10g}", std::round(value.get<double>() * 1e6) / 1e6)
             : value.dump();
}

std::string fact_table(const Facts& rows) {
  constexpr std::size_t most_rows = 50;
  std::vector<std::vector<std::string>> lines{{}};
  for (const auto& column : rows.front().items()) lines[0].push_back(column.key());
  for (std::size_t i = 0; i < std::min(rows.size(), most_rows); ++i) {
    std::vector<std::string>& cells = lines.emplace_back();
    for (const Facts& value : rows[i]) cells.push_back(fact_text(value));
  }
  std::vector<std::size_t> widths(lines[0].size());
  for (const std::vector<std::string>& cells : lines)
    for (std::size_t i = 0; i < cells.size(); ++i)
      widths[i] = std::max(widths[i], count_characters(cells[i]));
  std::string text;
  for (const std::vector<std::string>& cells : lines) {
    for (std::size_t i = 0; i < cells.size(); ++i)
      text += fmt::format("  {:>{}}", cells[i], widths[i]);
    text += '\n';
  }
  if (rows.size() > most_rows)
    text += fmt::format("  and {} more, which --json lists\n", rows.size() - most_rows);
  return text;
}

}  // namespace

nlohmann::ordered_json recording_facts(const std::string& text, const std::string& file,
                                       Duration gap) {
  std::vector<Diagnostic> unheard;
  return recording_facts(text, file, gap, {}, unheard);
}

nlohmann::ordered_json recording_facts(const std::string& text, const std::string& file,
                                       Duration gap, const TableOptions& options,
                                       std::vector<Diagnostic>& warnings) {
  if ((looks_like_xml(text) || looks_like_ns2(text)) && !options.empty())
    warnings.push_back({{file}, "this is a route, so the options for tables do not apply"});
  if (looks_like_xml(text)) {
    const Gpx gpx = parse_gpx(text, file);
    try_as_route(file, warnings, [&](const Route& route) {
      return route_along(route, gpx, points_of(gpx.tracks).front().place, text, file);
    });
    return gpx_facts(gpx);
  }
  if (looks_like_ns2(text)) {
    const Ns2Nodes nodes = parse_ns2_movements(text, file);
    try_as_route(file, warnings, [&](const Route& route) { return route_along(route, nodes); });
    return ns2_facts(nodes);
  }
  const LinkTrace trace = parse_link_trace(text, file, options);
  warnings.insert(warnings.end(), trace.warnings.begin(), trace.warnings.end());
  warn_if_too_long(trace.length, file, warnings);
  Facts facts = link_facts(trace, gap);
  if (facts["gaps"].size() > most_outages) {
    warnings.push_back({{file},
                        fmt::format("a trial may have at most {} outages", most_outages),
                        "in a scenario, choose a part with 'from' and 'to'"});
  }
  return facts;
}

std::string recording_listing(const nlohmann::ordered_json& facts) {
  std::string text;
  for (const auto& fact : facts.items()) {
    const Facts& value = fact.value();
    text += fmt::format("{:<22}{}\n", fact.key(),
                        value.is_array() ? std::to_string(value.size()) : fact_text(value));
    if (value.is_array() && !value.empty()) text += fact_table(value);
  }
  return text;
}

}  // namespace notspot
