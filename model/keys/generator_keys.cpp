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
const Choices<SuiteCost> suite_costs{{"steps", SuiteCost::steps},
                                     {"duration", SuiteCost::duration}};

std::vector<Algorithm> read_portfolio(const YamlEntry& entry) {
  const Choices<Algorithm> members{algorithms.begin(), algorithms.end() - 1};
  std::vector<Algorithm> portfolio;
  for (const YamlEntry& item : read_list(entry)) {
    const Algorithm algorithm = read_choice(item, members);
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
    {{"ants", "how many walk in each round",
      [](AntSettings& s, const YamlEntry& e) { s.ants = read_integer(e, 1, 10'000); }},
     {"rounds", "how many are walked for each test case",
      [](AntSettings& s, const YamlEntry& e) { s.rounds = read_integer(e, 1, 10'000); }},
     {"alpha", "the weight of the pheromone",
      [](AntSettings& s, const YamlEntry& e) { s.alpha = read_number(e, 0, 10); }},
     {"beta", "the weight of the way to an uncovered border",
      [](AntSettings& s, const YamlEntry& e) { s.beta = read_number(e, 0, 10); }},
     {"evaporation", "the share of the pheromone that is lost in each round",
      [](AntSettings& s, const YamlEntry& e) { s.evaporation = read_probability(e); }}}};

const KeyTable<GeneratorSettings> generator_keys{
    "the generator",
    {{"algorithm", "how the suite is searched for",
      [](GeneratorSettings& s, const YamlEntry& e) { s.algorithm = read_choice(e, algorithms); }},
     {"portfolio", "the algorithms of the portfolio, in order",
      [](GeneratorSettings& s, const YamlEntry& e) { s.portfolio = read_portfolio(e); }},
     {"cost", "what is minimised",
      [](GeneratorSettings& s, const YamlEntry& e) { s.cost = read_choice(e, suite_costs); }},
     {"max-length", "the most steps of one test case",
      [](GeneratorSettings& s, const YamlEntry& e) {
        s.max_length = read_integer(e, 1, 1'000'000'000);
      }},
     {"effort", "how many times the usual work a search may take",
      [](GeneratorSettings& s, const YamlEntry& e) { s.effort = read_number(e, 0, 1e6); }},
     {"aco", "the parameters of the ant colony",
      [](GeneratorSettings& s, const YamlEntry& e) { read_keys(e.value, ant_keys, s.aco); }}},
    "algorithm"};

}  // namespace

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
