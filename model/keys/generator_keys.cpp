#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"
#include "model/keys/key_table.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

// Each in the order of its enum.
const Choices<Criterion> criterion_words{
    {"each-border-once", Criterion::each_border_once},
    {"all-border-pairs", Criterion::all_border_pairs},
    {"each-border-visited", Criterion::each_border_visited},
    {"each-limited-transition", Criterion::each_limited_transition},
    {"each-step", Criterion::each_step},
    {"each-transition", Criterion::each_transition},
    {"each-transition-pair", Criterion::each_transition_pair},
    {"prime-paths", Criterion::prime_paths},
    {"random-walk", Criterion::random_walk}};
const Choices<Algorithm> algorithms{{"spc", Algorithm::spc},
                                    {"aco", Algorithm::aco},
                                    {"epp", Algorithm::epp},
                                    {"exact", Algorithm::exact},
                                    {"portfolio", Algorithm::portfolio}};
const Choices<Algorithm> portfolio_members{algorithms.begin(), algorithms.end() - 1};
const Choices<SuiteCost> suite_costs{{"steps", SuiteCost::steps},
                                     {"duration", SuiteCost::duration}};

std::vector<Algorithm> read_portfolio(const YamlEntry& entry) {
  std::vector<Algorithm> portfolio;
  for (const YamlEntry& item : read_list(entry)) {
    const Algorithm algorithm = read_choice(item, portfolio_members);
    if (std::find(portfolio.begin(), portfolio.end(), algorithm) != portfolio.end())
      reject(item, "the portfolio names '" + item.value.text + "' twice");
    portfolio.push_back(algorithm);
  }
  if (portfolio.empty())
    reject(entry, "the portfolio is empty", "name some of spc, aco, epp, exact");
  return portfolio;
}

const KeyTable<AntSettings> ant_keys{
    "the ant colony",
    {{"ants", "how many walk in each round", shapes::whole<1, 10'000>,
      [](AntSettings& s, const YamlEntry& e) { s.ants = read_integer(e); }},
     {"rounds", "how many are walked for each test case", shapes::whole<1, 10'000>,
      [](AntSettings& s, const YamlEntry& e) { s.rounds = read_integer(e); }},
     {"alpha", "the weight of the pheromone", shapes::number<0, 10>,
      [](AntSettings& s, const YamlEntry& e) { s.alpha = read_number(e); }},
     {"beta", "the weight of the way to an uncovered border", shapes::number<0, 10>,
      [](AntSettings& s, const YamlEntry& e) { s.beta = read_number(e); }},
     {"evaporation", "the share of the pheromone that is lost in each round", shapes::probability,
      [](AntSettings& s, const YamlEntry& e) { s.evaporation = read_probability(e); }}}};

const KeyTable<GeneratorSettings> generator_keys{
    "the generator",
    {{"algorithm", "how the suite is searched for", shapes::algorithm,
      [](GeneratorSettings& s, const YamlEntry& e) { s.algorithm = read_choice(e, algorithms); }},
     {"portfolio", "the algorithms of the portfolio, in order",
      shapes::list_of<shapes::one_of<portfolio_members>>,
      [](GeneratorSettings& s, const YamlEntry& e) { s.portfolio = read_portfolio(e); }},
     {"cost", "what is minimised", shapes::one_of<suite_costs>,
      [](GeneratorSettings& s, const YamlEntry& e) { s.cost = read_choice(e, suite_costs); }},
     {"max-length", "the most steps of one test case", shapes::whole<1, 1'000'000'000>,
      [](GeneratorSettings& s, const YamlEntry& e) { s.max_length = read_integer(e); }},
     {"effort", "how many times the usual work a search may take", shapes::number<0, 1'000'000>,
      [](GeneratorSettings& s, const YamlEntry& e) { s.effort = read_number(e); }},
     {"walk-steps", "how many steps a random walk may take in all", shapes::whole<1, 1'000'000>,
      [](GeneratorSettings& s, const YamlEntry& e) { s.walk_steps = read_integer(e); }},
     {"aco", "the parameters of the ant colony", shapes::keys_of<ant_keys>,
      [](GeneratorSettings& s, const YamlEntry& e) { read_keys(e.value, ant_keys, s.aco); }}},
    "algorithm"};

const ValueShape joined_criteria_shape{[](Schema& schema) {
  const std::string word = " *(" + joined(criterion_names(), "|") + ") *";
  describe_pattern(schema, "^" + word + "([+,]" + word + ")+$",
                   {"all-border-pairs+each-limited-transition"});
}};

}  // namespace

const ValueShape shapes::criterion =
    either<list_of<one_of<criterion_words>>, joined_criteria_shape>;
const ValueShape shapes::algorithm = one_of<algorithms>;
const ValueShape shapes::generator = keys_of<generator_keys>;

std::vector<std::string> criterion_names() { return names_of(criterion_words); }

std::vector<std::string> algorithm_names() { return names_of(algorithms); }

std::vector<std::string> suite_cost_names() { return names_of(suite_costs); }

std::string_view to_string(Criterion criterion) {
  return criterion_words.at(static_cast<std::size_t>(criterion)).first;
}

std::string to_string(const Criteria& criteria) {
  return joined(mapped(criteria, [](Criterion one) { return std::string{to_string(one)}; }), "+");
}

bool needs_crossings(const Criteria& criteria) {
  return std::ranges::max(criteria) <= Criterion::each_limited_transition;
}

std::string_view to_string(Algorithm algorithm) {
  return algorithms.at(static_cast<std::size_t>(algorithm)).first;
}

std::string_view to_string(SuiteCost cost) {
  return suite_costs.at(static_cast<std::size_t>(cost)).first;
}

Criterion read_criterion(const YamlEntry& entry) { return read_choice(entry, criterion_words); }

Criteria read_criteria(const YamlEntry& entry) {
  Criteria criteria;
  for (YamlEntry item : read_list(entry)) {
    const std::string words = read_text(item);
    for (std::size_t first = 0; first <= words.size();) {
      const std::size_t end = std::min(words.find_first_of("+,", first), words.size());
      item.value.text = trimmed(std::string_view{words}.substr(first, end - first));
      criteria.push_back(read_criterion(item));
      if (std::ranges::count(criteria, criteria.back()) > 1)
        reject(item, "the criterion '" + item.value.text + "' is named twice");
      first = end + 1;
    }
  }
  if (criteria.empty())
    reject(entry, "'" + entry.key + "' has no value",
           "give it one of " + joined(criterion_names()));
  if (criteria.size() > 1 && std::ranges::count(criteria, Criterion::random_walk) > 0)
    reject(entry, "a random walk aims at nothing, so it cannot go with another criterion");
  return criteria;
}

GeneratorSettings read_generator(const YamlEntry& entry) {
  GeneratorSettings settings;
  read_keys(entry.value, generator_keys, settings);
  return settings;
}

}  // namespace notspot
