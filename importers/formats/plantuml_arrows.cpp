// PlantUML's older activity diagrams, in which every arrow is written out.
#include <map>

#include "importers/formats/markup.h"
#include "importers/formats/scanner.h"
#include "importers/formats/text_diagrams.h"

namespace notspot {
namespace {

class ArrowActivityReader {
 public:
  Diagram read(const Source& source, const std::vector<std::string_view>& lines) {
    for (const std::string_view line : lines) {
      Scanner in{source, line};
      where_ = in.where();
      if (!read_structure(in) && !read_arrow(in)) warn_of_unknown_line(diagram_, where_, line);
    }
    return std::move(diagram_);
  }

 private:
  bool read_structure(Scanner& in) {
    static const RE2 partition{R"((?i)partition\s+("[^"]*"|[^\s{]+).*)"};
    static const RE2 closing{R"((?i)\}$|end ?partition)"};
    static const RE2 otherwise{R"((?i)else$)"};
    static const RE2 end_if{R"((?i)end ?if$)"};
    if (std::string name; in.match(partition, &name)) {
      lanes_.push_back(node_for("partition " + name, name, "", NodeRole::lane));
    } else if (!lanes_.empty() && in.match(closing)) {
      lanes_.pop_back();
    } else if (!choices_.empty() && in.match(otherwise)) {
      last_ = choices_.back();
    } else if (!choices_.empty() && in.match(end_if)) {
      choices_.pop_back();
    } else {
      return false;
    }
    return true;
  }

  NodeId node_for(const std::string& key, const std::string& label, const char* kind,
                  NodeRole role) {
    const auto [known, fresh] = nodes_.emplace(key, diagram_.nodes.size());
    if (fresh) {
      diagram_.add(
          DiagramNode{.id = key,
                      .label = plantuml_text(label),
                      .kind = kind,
                      .role = role,
                      .parent = lanes_.empty() ? std::nullopt : std::optional{lanes_.back()},
                      .where = where_});
    }
    return known->second;
  }

  std::optional<NodeId> read_activity(Scanner& in, bool is_target) {
    static const RE2 terminal{R"(\(\*(?:top)?\d*\))"};
    static const RE2 bar{R"(==+\s*([^=]+?)\s*==+)"};
    static const RE2 choice{R"re((?i)if\s*(?:"([^"]*)"(?:\s+as\s+(\S+))?|\s(\S+))\s*(?:then)?$)re"};
    static const RE2 quoted{R"re("([^"]*)"(?:\s+as\s+([\pL\pN_.]+))?)re"};
    static const RE2 word{R"(([\pL\pN_.]+))"};
    static const RE2 words{R"(([\pL\pN_][^<#]*?)\s*(?:<<.*|#.*)?$)"};
    std::string text, alias, bare;
    in.skip();
    if (in.match(terminal)) {
      return is_target ? node_for(" end", "", "end", NodeRole::final)
                       : node_for(" start", "", "start", NodeRole::initial);
    }
    if (in.match(bar, &text)) return node_for("=" + text, text, "", NodeRole::fork);
    if (Scanner{in}.match(choice)) {
      if (!is_target) return std::nullopt;
      in.match(choice, &text, &alias, &bare);
      const std::string key = alias.empty() ? "if " + std::to_string(diagram_.nodes.size()) : alias;
      return choices_.emplace_back(node_for(key, text + bare, "choice", NodeRole::choice));
    }
    if (!in.match(quoted, &text, &alias) && !in.match(is_target ? words : word, &text))
      return std::nullopt;
    return node_for(alias.empty() ? text : alias, text, "action", NodeRole::step);
  }

  bool read_arrow(Scanner& in) {
    static const RE2 decorations{R"((?:\s*(?:<<[^>]*>>|#\w+))*\s*)"};
    static const RE2 arrow{
        R"((?i)[-.]+(?:\[[^\]]*\]|[a-z]+|[-.])*>\s*(?:\[((?:[^\[\]]|\[[^\]]*\])*)\])?)"};
    static const RE2 has_arrow_or_if{R"((?is).*[-.\]a-z]>|.*\bif\b)"};
    if (!Scanner{in}.match(has_arrow_or_if)) return false;
    std::optional<NodeId> from = read_activity(in, false);
    if (!from) from = last_;
    std::string label;
    in.match(decorations);
    in.match(arrow, &label);
    const std::optional<NodeId> to = read_activity(in, true);
    if (!from || !to) return false;
    diagram_.add(
        DiagramEdge{.from = *from, .to = *to, .label = plantuml_text(label), .where = where_});
    last_ = to;
    return true;
  }

  Diagram diagram_;
  Location where_;
  std::map<std::string, NodeId> nodes_;
  std::vector<NodeId> lanes_;
  std::vector<NodeId> choices_;
  std::optional<NodeId> last_;  // Where an arrow starts that names no source.
};

}  // namespace

Diagram read_plantuml_arrows(const Source& source, const std::vector<std::string_view>& lines) {
  return ArrowActivityReader{}.read(source, lines);
}

}  // namespace notspot
