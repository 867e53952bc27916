#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

const Choices<Criterion> criteria{{"each-border-once", Criterion::each_border_once},
                                  {"all-border-pairs", Criterion::all_border_pairs}};

}  // namespace

std::string_view to_string(Criterion criterion) {
  return criteria.at(static_cast<std::size_t>(criterion)).first;
}

Criterion read_criterion(const YamlEntry& entry) { return read_choice(entry, criteria); }

}  // namespace notspot
