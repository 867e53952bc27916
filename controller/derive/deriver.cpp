#include "controller/derive/deriver.h"

#include <algorithm>

#include "base/text/text.h"
#include "controller/rules/paths.h"
#include "model/variation_text.h"

namespace notspot {
namespace {

// Of more combinations than this, so many are drawn.
constexpr std::size_t combinations_drawn = 128;

// All that one offer has for one trial.
using Product = std::vector<std::pair<std::string_view, std::vector<Variation>>>;

double size_of(const Product& product) {
  double size = 1;
  for (const auto& [key, values] : product) size *= static_cast<double>(values.size());
  return size;
}

// As nested loops give them, the last key innermost.
Variation nth_combination(Variation base, const Product& product, std::size_t n) {
  for (std::size_t i = product.size(); i-- > 0;) {
    const auto& [key, values] = product[i];
    base = with_part(std::move(base), key, values[n % values.size()]);
    n /= values.size();
  }
  return base;
}

// Until `visit` returns true.
template <class Visit>
void visit_in_order(const Variation& base, const std::vector<Product>& products, Visit visit) {
  std::size_t left = most_combinations;
  for (const Product& product : products)
    for (std::size_t n = 0; static_cast<double>(n) < size_of(product) && left > 0; ++n, --left)
      if (visit(nth_combination(base, product, n))) return;
}

std::vector<Variation> drawn_combinations(const Variation& base,
                                          const std::vector<Product>& products, Seed lot) {
  Random random{lot};
  std::vector<Variation> drawn;
  double size = 0;
  for (const Product& product : products) size += size_of(product);
  if (size <= combinations_drawn) {
    visit_in_order(base, products, [&](Variation variation) {
      drawn.push_back(std::move(variation));
      return false;
    });
    random.shuffle(drawn);
    return drawn;
  }
  drawn.assign(combinations_drawn, base);
  for (Variation& variation : drawn)
    for (const auto& [key, values] : products[random.below(products.size())])
      variation = with_part(std::move(variation), key, values[random.below(values.size())]);
  return drawn;
}

}  // namespace

Deriver::Deriver(const std::vector<PlanningRule>& rules, const CampaignResults& results)
    : results_{results}, zones_{zones_of(results)} {
  for (std::size_t position = 0; position < rules.size(); ++position) {
    if (!rules[position].derive) continue;
    DerivingRule& rule = rules_[position] = {*rules[position].derive};
    for (const Scenario* scenario : scenarios_of(results))
      rule.recipes.push_back(read_recipe(rule.spec, *scenario));
    for (const Recipe& recipe : rule.recipes)
      for (const OfferedValue* setting : settings_in(recipe)) {
        rule.follows_the_log |= setting->kind == OfferedValue::Kind::halved;
        if (setting->kind == OfferedValue::Kind::looked_up) paths_.insert(setting->path());
      }
  }
  for (std::size_t trial = 0; trial < results.trials.size(); ++trial)
    listed_.emplace(results.trials[trial].name, trial);
}

bool Deriver::looks_at(std::string_view label) const {
  return std::ranges::any_of(paths_, [&](const TreePath& path) {
    return path[0].any_depth || path[1].any_depth || path[1].label == label ||
           path[1].label == any_label;
  });
}

void Deriver::drop_barren(std::size_t rule, IndexSet& trials) const {
  for (const std::size_t trial : rules_.at(rule).barren) trials.set(trial, false);
}

std::optional<Deriver::Offspring> Deriver::derive(std::size_t position, std::size_t parent,
                                                  Seed lot) {
  DerivingRule& rule = rules_.at(position);
  const Trial& trial = results_.trials[parent];
  std::optional<Offspring> made =
      rule.spec.simpler ? simplify(trial) : combine(rule, trial, derive_seed(lot, trial.name));
  if (!made && !rule.follows_the_log && rule.barren.insert(parent).second)
    changes_.push_back({found_.size(), position, parent});
  return made;
}

void Deriver::learn(const Record& record, const Tree& tree) {
  experience_.add(results_.trials[record.trial], record);
  auto& found = found_.emplace_back();
  for (const TreePath& path : paths_)
    for (const Tree* node : nodes_at(path, tree))
      if (node->children.empty()) found[path].emplace_back(trimmed(node->text));
  for (auto& [position, rule] : rules_)
    if (rule.barren.erase(record.trial) > 0)
      changes_.push_back({found_.size(), position, record.trial});
}

void Deriver::rewind(std::size_t records) {
  experience_.keep(records);
  found_.resize(std::min(found_.size(), records));
  for (; !changes_.empty() && changes_.back().records > records; changes_.pop_back()) {
    std::set<std::size_t>& barren = rules_.at(changes_.back().rule).barren;
    if (barren.erase(changes_.back().trial) == 0) barren.insert(changes_.back().trial);
  }
}

std::optional<Deriver::Offspring> Deriver::simplify(const Trial& parent) {
  if (!experience_.is_simplest_failure(parent)) return std::nullopt;
  for (const VariationPart& part : variation_parts(without_part(parent.variation, "outage")))
    if (const auto plainer = fitted(parent, without_part(parent.variation, part.key)))
      if (auto made = offspring(parent, *plainer)) return made;
  return std::nullopt;
}

std::optional<Deriver::Offspring> Deriver::combine(const DerivingRule& rule, const Trial& parent,
                                                   Seed lot) {
  std::vector<Product> products;
  for (const Offer& offer : rule.recipes[parent.scenario].offers) {
    Product product;
    for (const OfferedValues& key : offer) product.push_back(values_for(key, parent));
    if (size_of(product) > 0) products.push_back(std::move(product));
  }

  using enum DeriveSpec::Take;
  const DeriveSpec::Take take = rule.spec.take;
  std::optional<Offspring> made;
  const auto attempt = [&](const Variation& wanted) {
    const std::optional<Variation> variation = fitted(parent, wanted);
    if (variation && (take != unseen || !experience_.has_seen(parent.scenario, *variation)))
      made = offspring(parent, *variation);
    return made.has_value();
  };
  if (take == first || take == unseen) {
    visit_in_order(parent.variation, products, attempt);
    return made;
  }

  const std::vector<Variation> drawn = drawn_combinations(parent.variation, products, lot);
  std::multimap<std::size_t, const Variation*, std::greater<>> by_merit;
  for (const Variation& wanted : drawn) {
    const std::optional<Variation> variation = fitted(parent, wanted);
    if (!variation) continue;
    const std::size_t merit =
        take == most_pairs ? experience_.untried_pairs(parent.scenario, *variation) : 1;
    if (merit > 0) by_merit.emplace(merit, &wanted);
  }
  for (const auto& [merit, wanted] : by_merit)
    if (attempt(*wanted)) break;
  return made;
}

Deriver::Values Deriver::values_for(const OfferedValues& key, const Trial& parent) {
  const Scenario& scenario = scenario_of(results_, parent);
  std::vector<Variation> values;
  const auto look_up = [&](const OfferedValue& setting) {
    const std::vector<std::size_t>& runs = experience_.runs_of(parent.name);
    if (runs.empty()) return;
    for (const std::string& text : found_[runs.back()][setting.path()]) try {
        const YamlNode item{YamlNode::Kind::scalar, setting.before + text + setting.after};
        for (Variation& value : read_vary_item({key.key, {}, item}, scenario))
          values.push_back(std::move(value));
      } catch (const InputError&) {
        continue;  // What a run happened to log, such as a time of 0, must not end the campaign.
      }
  };
  for (const OfferedValue& setting : key.settings) {
    switch (setting.kind) {
      case OfferedValue::Kind::given: values.push_back(setting.given); break;
      case OfferedValue::Kind::looked_up: look_up(setting); break;
      case OfferedValue::Kind::halved:
        if (const auto middle = experience_.halfway(parent)) values.push_back({.outage = middle});
        break;
      case OfferedValue::Kind::scaled: {
        const Duration length = parent.variation.outage.value_or(times_of(parent).longest_crossing);
        values.push_back(
            {.outage = rounded_length(std::min(to_seconds(length) * setting.factor,
                                               to_seconds(scenario.expect.cache_holds_for)))});
      }
    }
  }
  return {key.key, std::move(values)};
}

const ModelledTimes& Deriver::times_of(const Trial& trial) {
  const auto [entry, is_new] = times_.try_emplace(trial.test.id);
  if (is_new)
    entry->second =
        modelled_times(scenario_of(results_, trial), zones_[trial.scenario], trial.test);
  return entry->second;
}

std::optional<Variation> Deriver::fitted(const Trial& parent, Variation variation) {
  return within_promise(std::move(variation), times_of(parent),
                        scenario_of(results_, parent).expect.cache_holds_for);
}

std::optional<Deriver::Offspring> Deriver::offspring(const Trial& parent,
                                                     const Variation& variation) {
  const std::string name = trial_name(parent.test, variation);
  if (!experience_.runs_of(name).empty() || refused_.contains(name)) return std::nullopt;
  if (const auto listed = listed_.find(name); listed != listed_.end())
    return Offspring{listed->second};
  const Scenario& scenario = scenario_of(results_, parent);
  try {
    // Through its text, which is how the log keeps it.
    Trial trial{name, parent.test, read_variation(variation_yaml(variation), scenario), parent.name,
                parent.scenario};
    TrialFacts facts = facts_of(results_, zones_[trial.scenario], trial);
    return Offspring{results_.trials.size(), std::make_shared<DerivedTrial>(
                                                 DerivedTrial{std::move(trial), std::move(facts)})};
  } catch (const InputError&) {
    refused_.insert(name);
    return std::nullopt;
  }
}

}  // namespace notspot
