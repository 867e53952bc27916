#include "model/variation_text.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "model/keys/sections.h"

namespace notspot {

std::string variation_yaml(const Variation& variation) {
  std::vector<std::string> keys;
  for (const VariationPart& part : variation_parts(variation))
    keys.push_back(fmt::format("{}: [{}]", part.key, part.yaml));
  return "{" + joined(keys) + "}";
}

Variation read_variation(const std::string& yaml, const Scenario& scenario) {
  const Vary vary = read_vary({"vary", {}, parse_yaml(yaml, "a trial's variation")}, scenario);
  if (count_variations(vary) != 1) throw InputError{{}, "a trial has more than one variation"};
  return all_variations(vary).front();
}

std::vector<Variation> read_vary_item(const YamlEntry& item, const Scenario& scenario) {
  const YamlNode list{
      .kind = YamlNode::Kind::list, .items = {item.value}, .where = item.value.where};
  const YamlNode map{
      .kind = YamlNode::Kind::map, .entries = {{item.key, item.where, list}}, .where = item.where};
  return all_variations(read_vary({"vary", item.where, map}, scenario));
}

}  // namespace notspot
