// A caveat as JSON, for records, batches and --json alike.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "results/caveats.h"

namespace notspot {

// `names` are in the order of the enumeration.
template <class Enum, std::size_t count>
Enum enumerator_named(const std::array<std::string_view, count>& names, const std::string& name,
                      Enum otherwise) {
  const auto* found = std::ranges::find(names, name);
  return found == names.end() ? otherwise : static_cast<Enum>(found - names.begin());
}

inline constexpr std::array<std::string_view, 3> caveat_kinds{"excused", "unjudged", "unread"};

template <class Json>
void to_json(Json& object, const Caveat& caveat) {
  object = {{"kind", caveat_kinds.at(static_cast<std::size_t>(caveat.kind))},
            {"name", caveat.name},
            {"count", caveat.count},
            {"message", caveat.message},
            {"remedy", caveat.remedy}};
}

template <class Json>
void from_json(const Json& object, Caveat& caveat) {
  caveat = {enumerator_named(caveat_kinds, object.at("kind"), Caveat::Kind::unjudged),
            object.at("name"), object.at("count"), object.at("message"), object.at("remedy")};
}

template <class Json>
void to_json(Json& list, const Caveats& caveats) {
  list = Json::array();
  for (const CaveatTotal& total : caveats.totals())
    list.emplace_back(static_cast<const Caveat&>(total))["runs"] = total.runs;
}

template <class Json>
void from_json(const Json& list, Caveats& caveats) {
  for (const Json& total : list) caveats.add(total.template get<Caveat>(), total.at("runs"));
}

}  // namespace notspot
