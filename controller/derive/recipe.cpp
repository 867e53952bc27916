#include "controller/derive/recipe.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "controller/derive/promise.h"
#include "model/keys/program_keys.h"
#include "model/keys/values.h"
#include "model/variation_text.h"
#include "model/written_suite.h"

namespace notspot {
namespace {

// A range such as before-1..8 is spelt out, so a short list may stand for millions.
constexpr std::size_t most_offered_values = 100'000;

std::vector<Restart> restarts_named_in(const Scenario& scenario) {
  std::vector<Restart> restarts;
  const auto add = [&](const Restart& restart) {
    if (std::ranges::count(restarts, restart) == 0) restarts.push_back(restart);
  };
  for (const std::optional<Restart>& restart : scenario.vary.restart)
    if (restart) add(*restart);
  for (const Step& step : scenario.process.steps) std::ranges::for_each(step.actions.restart, add);
  return restarts;
}

std::optional<OfferedValue> read_look_up(const YamlEntry& item) {
  const std::string& text = item.value.text;
  const std::size_t open = text.find("$(");
  if (open == std::string::npos) return std::nullopt;
  const char* example = "such as before-$(log/packets/window)";
  const std::size_t close = text.find(')', open);
  if (close == std::string::npos) reject(item, "this '$(' has no ')'", example);
  Location where = item.value.where;
  const Rule rule = parse_rule(text.substr(open + 2, close - open - 2),
                               [where](std::size_t) { return where; }, {.judged = Judged::records});
  const Term& term = rule.terms[rule.whole];
  if (term.kind != Term::Kind::exists || term.left.kind != Operand::Kind::path ||
      term.left.path.size() < 2 || term.left.path[0].label != "log" ||
      text.find("$(", close) != std::string::npos)
    reject(item, "a value can look up one path, which begins with 'log/'", example);
  return OfferedValue{.kind = OfferedValue::Kind::looked_up,
                      .look_up = rule,
                      .before = text.substr(0, open),
                      .after = text.substr(close + 1)};
}

double read_factor(const YamlEntry& item, std::string_view digits) {
  const std::optional<double> factor = parse_number(digits);
  if (!factor || *factor < 1e-6 || *factor > 1e6)
    reject(item, "this needs a number from 0.000001 to 1000000", "such as x2, x0.5 or promised/2");
  return *factor;
}

// The words that only `derive` knows.
std::optional<OfferedValue> read_outage_word(const YamlEntry& item, Duration promised) {
  constexpr std::string_view share = "promised/";
  const std::string_view text = item.value.text;
  if (text == "halve") return OfferedValue{OfferedValue::Kind::halved};
  if (text.starts_with('x'))
    return OfferedValue{.kind = OfferedValue::Kind::scaled,
                        .factor = read_factor(item, text.substr(1))};
  if (text == "promised") return OfferedValue{.given = {.outage = promised}};
  if (!text.starts_with(share)) return std::nullopt;
  const double seconds = to_seconds(promised) / read_factor(item, text.substr(share.size()));
  return OfferedValue{.given = {.outage = rounded_length(std::min(seconds, to_seconds(promised)))}};
}

void add_settings(std::vector<OfferedValue>& settings, std::vector<Diagnostic>& warnings,
                  const YamlEntry& item, const Scenario& scenario) {
  const Duration promised = scenario.expect.cache_holds_for;
  std::optional<OfferedValue> special = read_look_up(item);
  if (!special && item.key == "outage") special = read_outage_word(item, promised);
  if (special) return settings.push_back(std::move(*special));
  if (item.key == "restart" && item.value.text == "named") {
    for (const Restart& restart : restarts_named_in(scenario))
      settings.push_back({.given = {.restart = restart}});
    return;
  }
  try {
    for (Variation& variation : read_vary_item(item, scenario)) {
      if (variation.restart && variation.restart->programs.empty() && has_programs(scenario) &&
          !scenario.app.real_broker)
        reject(item, variation.restart->name + " has no program to restart", "give it 'programs'");
      if (std::max(variation.outage, variation.second_outage) > promised)
        warnings.push_back({item.value.where,
                            fmt::format("this is cut down to the {} that the scenario promises",
                                        format_duration(promised)),
                            "raise expect.cache-holds.for"});
      settings.push_back({.given = std::move(variation)});
    }
  } catch (const InapplicableValue& refusal) {
    warnings.push_back(refusal.diagnostic());
    warnings.back().message += ", so it is passed over";
  }
}

}  // namespace

Recipe read_recipe(const DeriveSpec& spec, const Scenario& scenario) {
  if (written_suite_of(scenario))
    throw InputError{spec.where, "only the trials of a 'process' can be derived from",
                     "list the variations under 'ttcn3'"};
  Recipe recipe;
  double combinations = 0;
  std::size_t earlier_values = 0;
  for (const YamlNode& change : spec.changes) {
    Offer offer;
    double product = 1;
    for (const YamlEntry& entry : change.entries) {
      OfferedValues& key = offer.emplace_back(OfferedValues{entry.key});
      for (const YamlEntry& item : read_one_or_more(entry)) {
        add_settings(key.settings, recipe.warnings, item, scenario);
        if (earlier_values + key.settings.size() > most_offered_values)
          reject(item, fmt::format("'derive' is over the limit of {} values", most_offered_values),
                 "each packet of a range counts");
      }
      earlier_values += key.settings.size();
      product *= static_cast<double>(key.settings.size());
    }
    combinations += product;
    if (product > 0) recipe.offers.push_back(std::move(offer));
  }
  const bool in_order =
      spec.take == DeriveSpec::Take::first || spec.take == DeriveSpec::Take::unseen;
  if (in_order && combinations > most_combinations)
    throw InputError{spec.where,
                     fmt::format("{:.0f} combinations are over the limit of {}", combinations,
                                 most_combinations),
                     "list fewer values, or draw from them with 'take: random'"};
  return recipe;
}

std::vector<Diagnostic> lint_recipe(const DeriveSpec& spec, const Scenario& scenario,
                                    const Shape& trees) {
  const Recipe recipe = read_recipe(spec, scenario);
  std::vector<Diagnostic> warnings = recipe.warnings;
  for (const OfferedValue* setting : settings_in(recipe))
    if (setting->kind == OfferedValue::Kind::looked_up)
      for (Diagnostic& warning : lint_rule(setting->look_up, trees))
        warnings.push_back(std::move(warning));
  return warnings;
}

std::vector<const OfferedValue*> settings_in(const Recipe& recipe) {
  std::vector<const OfferedValue*> all;
  for (const Offer& offer : recipe.offers)
    for (const OfferedValues& key : offer)
      for (const OfferedValue& setting : key.settings) all.push_back(&setting);
  return all;
}

}  // namespace notspot
