#include "model/variation.h"

#include <fmt/core.h>

#include "base/text/text.h"

namespace notspot {
namespace {

// Calls `visit` with each key of `vary`, its list and its member of a variation.
template <class Visit>
void for_each_vary_key(const Visit& visit) {
  visit("outage", &Vary::outage, &Variation::outage);
  visit("restart", &Vary::restart, &Variation::restart);
  visit("drop", &Vary::reset, &Variation::reset);
  visit("direction", &Vary::direction, &Variation::direction);
  visit("fade", &Vary::fade, &Variation::fade);
  visit("second-outage", &Vary::second_outage, &Variation::second_outage);
  visit("power-on", &Vary::offline_at_power_on, &Variation::offline_at_power_on);
  visit("cut-on", &Vary::cut_on, &Variation::cut_on);
}

// Names are one line of printable text, so only the quote itself needs care.
std::string single_quoted(std::string_view name) {
  std::string text = "'";
  for (const char c : name) text.append(c == '\'' ? 2 : 1, c);
  return text + "'";
}

VariationPart restart_part(const Restart& restart) {
  std::string label = "restart-" + restart.name + (restart.gently ? "-term" : "");
  if (restart.down > Duration::zero()) label += "-" + duration_token(restart.down);
  return {"restart",
          fmt::format("{{program: {}, signal: {}, down: {}}}", single_quoted(restart.name),
                      restart.gently ? "term" : "kill", duration_token(restart.down)),
          restart.name, label};
}

}  // namespace

double count_variations(const Vary& vary) {
  double count = 1;
  for_each_vary_key(
      [&](auto, auto list, auto) { count *= static_cast<double>((vary.*list).size()); });
  return count;
}

std::vector<Variation> all_variations(const Vary& vary) {
  std::vector<Variation> all(1);
  for_each_vary_key([&](auto, auto list, auto member) {
    std::vector<Variation> longer;
    for (const Variation& variation : all)
      for (const auto& value : vary.*list) longer.emplace_back(variation).*member = value;
    all = std::move(longer);
  });
  return all;
}

std::vector<VariationPart> variation_parts(const Variation& variation) {
  std::vector<VariationPart> parts;
  const auto add_time = [&](std::string_view key, std::optional<Duration> time,
                            const std::string& prefix) {
    if (!time) return;
    const std::string token = duration_token(*time);
    parts.push_back({key, token, format_seconds(*time), prefix + token});
  };
  add_time("outage", variation.outage, "");
  if (variation.restart) parts.push_back(restart_part(*variation.restart));
  if (variation.reset) parts.push_back({"drop", "reset", "reset", "reset"});
  if (variation.direction != Direction::both) {
    const std::string way{to_string(variation.direction)};
    parts.push_back({"direction", way, way, way});
  }
  add_time("fade", variation.fade, "fade-");
  add_time("second-outage", variation.second_outage, "second-");
  if (variation.offline_at_power_on)
    parts.push_back({"power-on", "offline", "offline", "power-on"});
  if (const auto& event = variation.cut_on)
    parts.push_back({"cut-on", single_quoted(*event), *event, "on-" + *event});
  return parts;
}

Variation without_part(Variation variation, std::string_view key) {
  for_each_vary_key([&](std::string_view name, auto, auto member) {
    if (name == key) variation.*member = Variation{}.*member;
  });
  return variation;
}

std::string to_string(const Variation& variation) {
  std::vector<std::string> labels;
  for (VariationPart& part : variation_parts(variation)) labels.push_back(std::move(part.label));
  return labels.empty() ? "as-modelled" : joined(labels, "+");
}

std::string_view to_string(Direction direction) {
  if (direction == Direction::both) return "both";
  return direction == Direction::uplink ? "uplink" : "downlink";
}

}  // namespace notspot
