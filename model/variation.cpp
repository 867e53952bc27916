#include "model/variation.h"

#include <fmt/core.h>

#include <array>
#include <functional>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot {
namespace {

std::vector<Drop> drops_in(const Vary& vary) {
  std::vector<Drop> drops = vary.drop;
  if (drops.empty())
    for (const bool reset : vary.reset) drops.push_back(reset ? Drop::reset : Drop::silent);
  return drops;
}

template <class Value, class Given>
void set_varied(Variation& variation, Value Variation::*member, const Given& value) {
  variation.*member = value;
}

void set_varied(Variation& variation, Drop Variation::*member, Drop drop) {
  variation.reset = drop == Drop::reset;
  variation.*member = variation.reset ? Drop::silent : drop;
}

// Calls `visit` with each key of `vary`, what gives its list, and its member of a variation.
template <class Visit>
void for_each_vary_key(const Visit& visit) {
  visit("outage", &Vary::outage, &Variation::outage);
  visit("restart", &Vary::restart, &Variation::restart);
  visit("drop", drops_in, &Variation::drop);
  visit("direction", &Vary::direction, &Variation::direction);
  visit("fade", &Vary::fade, &Variation::fade);
  visit("second-outage", &Vary::second_outage, &Variation::second_outage);
  visit("power-on", &Vary::offline_at_power_on, &Variation::offline_at_power_on);
  visit("cut-on", &Vary::cut_on, &Variation::cut_on);
  visit("return", &Vary::comeback, &Variation::comeback);
  visit("clock-step", &Vary::clock_step, &Variation::clock_step);
  visit("cut-at", &Vary::cut_at, &Variation::cut_at);
  visit("second-cut-at", &Vary::second_cut_at, &Variation::second_cut_at);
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
      [&](auto, auto list, auto) { count *= static_cast<double>(std::invoke(list, vary).size()); });
  return count;
}

std::vector<Variation> all_variations(const Vary& vary) {
  std::vector<Variation> all(1);
  for_each_vary_key([&](auto, auto list, auto member) {
    std::vector<Variation> longer;
    for (const Variation& variation : all)
      for (const auto& value : std::invoke(list, vary))
        set_varied(longer.emplace_back(variation), member, value);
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
  const auto add_word = [&]<class Choice>(std::string_view key, Choice choice) {
    const std::string word{to_string(choice)};
    if (choice != Choice{}) parts.push_back({key, word, word, word});
  };
  const auto add_packet = [&](std::string_view key, const std::optional<PacketCut>& cut,
                              const std::string& prefix) {
    if (cut) parts.push_back({key, to_string(*cut), to_string(*cut), prefix + to_string(*cut)});
  };
  add_time("outage", variation.outage, "");
  if (variation.restart) parts.push_back(restart_part(*variation.restart));
  add_word("drop", drop_of(variation));
  add_word("direction", variation.direction);
  add_time("fade", variation.fade, "fade-");
  add_time("second-outage", variation.second_outage, "second-");
  if (variation.offline_at_power_on)
    parts.push_back({"power-on", "offline", "offline", "power-on"});
  if (const auto& event = variation.cut_on)
    parts.push_back({"cut-on", single_quoted(*event), *event, "on-" + *event});
  add_word("return", variation.comeback);
  if (const auto step = variation.clock_step) {
    const bool back = *step < Duration::zero();
    const std::string size = duration_token(std::chrono::abs(*step));
    parts.push_back({"clock-step", (back ? "-" : "") + size,
                     (back ? "-" : "") + format_seconds(std::chrono::abs(*step)),
                     (back ? "clock-back-" : "clock-ahead-") + size});
  }
  add_packet("cut-at", variation.cut_at, "cut-");
  add_packet("second-cut-at", variation.second_cut_at, "second-cut-");
  return parts;
}

Variation without_part(Variation variation, std::string_view key) {
  return with_part(std::move(variation), key, {});
}

Variation with_part(Variation variation, std::string_view key, const Variation& other) {
  for_each_vary_key([&](std::string_view name, auto, auto member) {
    if (name == key) variation.*member = other.*member;
  });
  if (key == "drop") variation.reset = other.reset;
  return variation;
}

std::string to_string(const Variation& variation) {
  const auto labels = mapped(variation_parts(variation), &VariationPart::label);
  return labels.empty() ? "as-modelled" : joined(labels, "+");
}

std::string_view to_string(Direction direction) {
  if (direction == Direction::both) return "both";
  return direction == Direction::uplink ? "uplink" : "downlink";
}

std::string_view to_string(Drop drop) {
  constexpr std::array words{"silent",        "reset", "no-route", "unreachable",
                             "large-packets", "dns",   "portal"};
  return words.at(static_cast<std::size_t>(drop));
}

std::string_view to_string(Comeback comeback) {
  constexpr std::array words{"same", "new-address", "forgotten"};
  return words.at(static_cast<std::size_t>(comeback));
}

}  // namespace notspot
