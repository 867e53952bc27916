#include "editor/outline.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot::editor {

const YamlNode& node_under(const YamlNode& map, std::string_view key) {
  static const YamlNode nothing;
  const YamlNode* node = map.find(key);
  return node ? *node : nothing;
}

std::string text_under(const YamlNode& map, std::string_view key) {
  return node_under(map, key).text;
}

std::vector<const YamlNode*> items_of(const YamlNode& list) {
  if (list.kind == YamlNode::Kind::scalar) return {&list};
  return pointers_to(list.items);
}

std::vector<Arrow> arrows_of(const YamlNode& item) {
  if (item.kind == YamlNode::Kind::map)
    return {{text_under(item, "from"), text_under(item, "to"), text_under(item, "id")}};
  std::vector<Arrow> arrows;
  const std::string_view chain = item.text;
  std::string previous;
  for (std::size_t begin = 0; begin <= chain.size();) {
    const std::size_t end = std::min(chain.find("->", begin), chain.size());
    std::string name{trimmed(chain.substr(begin, end - begin))};
    if (begin > 0) arrows.push_back({previous, name});
    previous = std::move(name);
    begin = end + 2;
  }
  return arrows;
}

std::vector<std::string> ends_of(const YamlNode& process) {
  std::vector<std::string> ends;
  for (const YamlNode* end : items_of(node_under(process, "ends"))) ends.push_back(end->text);
  if (!ends.empty()) return ends;
  std::set<std::string> left;
  for (const YamlNode* item : items_of(node_under(process, "transitions")))
    for (const Arrow& arrow : arrows_of(*item)) left.insert(arrow.from);
  for (const YamlEntry& step : node_under(process, "steps").entries)
    if (!left.contains(step.key)) ends.push_back(step.key);
  return ends;
}

bool leads_to(const YamlNode& process, const std::string& from, const std::string& to) {
  std::map<std::string, std::vector<std::string>> next;
  for (const YamlNode* item : items_of(node_under(process, "transitions")))
    for (const Arrow& arrow : arrows_of(*item)) next[arrow.from].push_back(arrow.to);
  std::vector<std::string> reached{from};
  for (std::size_t i = 0; i < reached.size(); ++i)
    for (std::string& step : std::exchange(next[reached[i]], {}))
      reached.push_back(std::move(step));
  return std::ranges::count(reached, to) > 0;
}

}  // namespace notspot::editor
