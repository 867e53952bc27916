#include <algorithm>

#include "model/keys/key_table.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

// Each in the order of its enum.
const Choices<Criterion> criteria{{"each-border-once", Criterion::each_border_once},
                                  {"all-border-pairs", Criterion::all_border_pairs},
                                  {"each-border-visited", Criterion::each_border_visited}};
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
     {"aco", "the parameters of the ant colony", shapes::keys_of<ant_keys>,
      [](GeneratorSettings& s, const YamlEntry& e) { read_keys(e.value, ant_keys, s.aco); }}},
    "algorithm"};

}  // namespace

const ValueShape shapes::criterion = one_of<criteria>;
const ValueShape shapes::algorithm = one_of<algorithms>;
const ValueShape shapes::generator = keys_of<generator_keys>;

std::vector<std::string> criterion_names() { return names_of(criteria); }

std::vector<std::string> algorithm_names() { return names_of(algorithms); }

std::vector<std::string> suite_cost_names() { return names_of(suite_costs); }

std::string_view to_string(Criterion criterion) {
  return criteria.at(static_cast<std::size_t>(criterion)).first;
}

std::string_view to_string(Algorithm algorithm) {
  return algorithms.at(static_cast<std::size_t>(algorithm)).first;
}

std::string_view to_string(SuiteCost cost) {
  return suite_costs.at(static_cast<std::size_t>(cost)).first;
}

Criterion read_criterion(const YamlEntry& entry) { return read_choice(entry, criteria); }

GeneratorSettings read_generator(const YamlEntry& entry) {
  GeneratorSettings settings;
  read_keys(entry.value, generator_keys, settings);
  return settings;
}

}  // namespace notspot
