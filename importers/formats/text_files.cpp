// Reads every diagram of a text file, whichever language each is in.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/formats/xml.h"
#include "base/text/patterns.h"
#include "importers/formats/markdown.h"
#include "importers/formats/readers.h"
#include "importers/formats/text_languages.h"

namespace notspot {
namespace {

constexpr std::size_t most_text_diagrams = 1000;

enum class TextLanguage { none, dot, mermaid, plantuml, unread };

struct TextFile {
  std::string text;
  std::vector<std::pair<TextBlock, TextLanguage>> diagrams;
};

TextLanguage language_of(const TextBlock& block, std::string_view text) {
  static const RE2 plantuml{"(?:kroki-)?(?:plantuml|puml|uml|pu)(?:-.*)?"};
  static const RE2 of_diagrams{
      "mermaid.*|mmd|dot|graphviz|gv|viz|d2|nomnoml|smcat|flow|flowchart|sequence|ditaa|[a-z]+diag|"
      "bpmn|scxml|drawio|xstate|kroki.*"};
  static const RE2 other_plantuml{R"((?m)^[ \t]*@start[a-z]+\s*$)"};
  if (block.kind == TextBlock::Kind::stray) return TextLanguage::unread;
  if (begins_as_dot(text)) return TextLanguage::dot;
  if (begins_as_mermaid(text)) return TextLanguage::mermaid;
  if (holds_plantuml(text) || RE2::FullMatch(block.language, plantuml))
    return TextLanguage::plantuml;
  const std::string_view root = xml_root_name(text);
  const bool is_diagram = RE2::FullMatch(block.language, of_diagrams) || root == "scxml" ||
                          root == "mxfile" || root == "graphml" ||
                          RE2::PartialMatch(piece_of(text), other_plantuml);
  return is_diagram ? TextLanguage::unread : TextLanguage::none;
}

TextFile find_diagrams(const Source& source) {
  TextFile file{source.text()};
  for (const TextBlock& block : find_text_blocks(file.text)) {
    const TextLanguage language =
        language_of(block, std::string_view{file.text}.substr(block.begin, block.size));
    if (language != TextLanguage::none) file.diagrams.emplace_back(block, language);
    if (file.diagrams.size() > most_text_diagrams)
      throw InputError{
          source.at(block.opening),
          fmt::format("the file is over the limit of {} diagrams", most_text_diagrams)};
  }
  // What looks like a fence within a bare diagram is a part of its labels.
  const bool is_document = std::ranges::any_of(file.diagrams, [](const auto& diagram) {
    return diagram.first.kind == TextBlock::Kind::fenced && diagram.second != TextLanguage::unread;
  });
  if (is_document || !(begins_as_dot(source.text()) || begins_as_mermaid(source.text())))
    return file;
  const TextBlock whole{.size = source.text().size()};
  return {source.text(), {{whole, language_of(whole, source.text())}}};
}

std::set<TextLanguage> languages_in(const Source& source) {
  std::set<TextLanguage> languages;
  for (const auto& [block, language] : find_diagrams(source).diagrams) languages.insert(language);
  return languages;
}

}  // namespace

bool is_markdown(const Source& source) {
  std::set<TextLanguage> languages = languages_in(source);
  const bool has_unread = languages.erase(TextLanguage::unread) > 0;
  return languages.size() > 1 || (languages.empty() && has_unread);
}
bool is_dot(const Source& source) { return languages_in(source).contains(TextLanguage::dot); }
bool is_mermaid(const Source& source) {
  return languages_in(source).contains(TextLanguage::mermaid);
}
bool is_plantuml(const Source& source) {
  return languages_in(source).contains(TextLanguage::plantuml);
}

Diagram read_markdown(const Source& source) {
  TextFile file = find_diagrams(source);
  const Source unquoted{source.file(), std::move(file.text)};
  Diagram whole;
  for (const auto& [block, language] : file.diagrams) {
    const std::string_view text = std::string_view{unquoted.text()}.substr(block.begin, block.size);
    if (language == TextLanguage::dot) add_dot(whole, unquoted, text);
    if (language == TextLanguage::mermaid) add_mermaid(whole, unquoted, text);
    if (language == TextLanguage::plantuml) add_plantuml(whole, unquoted, text);
    if (language != TextLanguage::unread) continue;
    const bool is_loose = block.kind == TextBlock::Kind::stray && text.find("@start") == text.npos;
    whole.warn(unquoted.at(block.opening),
               is_loose ? "this diagram is in no code block of its own, so it was left out"
                        : fmt::format("this {}diagram cannot be imported",
                                      block.language.empty() ? "" : block.language + " "),
               is_loose ? "put a line of ``` above it and below it"
                        : "in a document, DOT and the flowcharts, activity and state diagrams of "
                          "Mermaid and PlantUML are read");
  }
  if (!whole.nodes.empty()) return whole;
  for (const DiagramPage& page : whole.pages)
    if (!page.warnings.empty()) throw InputError{page.warnings.front()};
  if (!whole.warnings.empty()) throw InputError{whole.warnings.front()};
  return whole;
}

Diagram read_dot(const Source& source) { return read_markdown(source); }
Diagram read_mermaid(const Source& source) { return read_markdown(source); }
Diagram read_plantuml(const Source& source) { return read_markdown(source); }

}  // namespace notspot
