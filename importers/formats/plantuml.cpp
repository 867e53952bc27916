// Finds the PlantUML diagrams in a block, clears them of what is only shown, and tells their kind.
#include <algorithm>

#include "base/text/text.h"
#include "importers/formats/markup.h"
#include "importers/formats/scanner.h"
#include "importers/formats/text_diagrams.h"
#include "importers/formats/text_languages.h"
#include "importers/labels.h"

namespace notspot {
namespace {

constexpr std::string_view plantuml_opening = "@startuml";

// At the beginning of a line, so that prose about PlantUML is not taken for it.
std::size_t find_plantuml_opening(std::string_view text) {
  for (std::size_t at = 0; (at = text.find(plantuml_opening, at)) != text.npos; ++at) {
    const std::size_t before = at == 0 ? text.npos : text.find_last_not_of(" \t", at - 1);
    if (before == std::string_view::npos || text[before] == '\n') return at;
  }
  return std::string_view::npos;
}

// Moves past one comment, note, style or directive, and returns whether there was one.
bool skip_plantuml_decoration(Scanner& in, Diagram& page) {
  static const RE2 title{R"((?i)title[ \t:]+([^-\s].*))"};
  static const RE2 macro{
      R"((?is)!(?:unquoted )?(?:procedure|function|definelong)\b.*?\n\s*!end ?[pfd]\w+)"};
  static const RE2 unread{R"((?i)!(?:include|import|if|while|foreach|define\s+\w+\()[^\n]*)"};
  static const RE2 block{
      R"((?is)<style>.*?</style>|sprite [^\n]*<svg.*?</svg>|(?:floating )?[hr]?note\b(?:[ \t]+(?:\[\[[^\n]*\]\]|#\S+|[^-:"\s][^:"\s]*))*[ \t]*\n.*?end ?[hr]?note\b|)"
      R"(legend\b[^\n]*\n.*?\n\s*end ?legend|(?:(?:left|right|center) )?(?:title|header|footer))"
      R"([ \t]*\n.*?\n\s*end ?(?:title|header|footer))"};
  static const RE2 braced{R"((?i)(?:(?:skinparam|sprite|json)[ \t][^\n{]*\s*|!\$\w+\s*=\s*)\{)"};
  static const RE2 line{
      R"((?i)(?:'|!|(?:left to right|top to bottom) direction|allow_?mixing|(?:(?:left|right|center) )?)"
      R"((?:skinparam|skin|sprite|hide|show|remove|scale|caption|header|footer|legend|mainframe|set|url|link|)"
      R"((?:floating )?[hr]?note)[ \t]+(?:[^-:<\s]|<[^-])|(?:note|caption|header|footer) ?:).*)"};
  const Scanner before = in;
  if (std::string text; in.match(title, &text)) {
    page.name = plantuml_text(text);
  } else if (in.take("/'")) {
    in.until("'/", "comment");
  } else if (in.match(macro) || in.match(unread)) {
    page.warn(before.where(), "the preprocessor is not run, so this was left out: " +
                                  one_line(before.rest().substr(0, before.rest().find('\n'))));
  } else if (in.match(braced)) {
    in.until_balanced('{', '}');
  } else {
    return in.match(block) || in.match(line);
  }
  return true;
}

// An action, a condition or a string may run over several lines, and stays in one piece.
std::string_view take_plantuml_statement(Scanner& in) {
  static const RE2 action{
      R"((?i)(?:#[^\s:]+(?::[^\s:]+;)?|(?:\([^)\n]*\) *)?backward|repeat)?[ \t]*:)"};
  static const RE2 not_action{R"((?i)#\w+:(?:\(\S\)|(?:if|while|switch)\s*\())"};
  static const RE2 action_end{
      R"((?s).*(?:;\s*(?:<<.*>>\s*|\(.*\)|'.*)*|[^\\]\\)|[^|]*\||[^\[]*\]|[^{]*\}|[^<]*[<>]|[^/]*/)"};
  static const RE2 condition{
      R"((?i)(?:#\w+:)?(?:if|else(?: ?if)?|(?:end ?|repeat ?)?while|switch|case)\s*\()"};
  static const RE2 arrow_with_text{
      R"(-(?:\[[^\]]*\]-)?>[ \t]*[^\s;][^;\n]*\n(?:[^;:\n]*\n)*[^;:\n]*;)"};
  const std::string_view text = in.rest();
  const bool is_action = Scanner{in}.match(action) && !Scanner{in}.match(not_action);
  const bool is_condition = Scanner{in}.match(condition);
  const bool is_old_arrow = text.starts_with('-') || text.starts_with("(*");
  if (in.match(arrow_with_text)) return text.substr(0, text.size() - in.rest().size());
  const Scanner opening = in;
  long quotes = 0, depth = 0, embedded = 0;
  while (true) {
    const std::string_view line = trimmed(in.advance(in.rest().find('\n')));
    quotes += std::count(line.begin(), line.end(), '"');
    depth += std::count(line.begin(), line.end(), '(') - std::count(line.begin(), line.end(), ')');
    // An action may show a whole diagram, between "{{" and "}}".
    if (line.starts_with("{{") || line.ends_with("{{")) ++embedded;
    const bool open = is_action      ? embedded > 0 || !whole_match(line, action_end)
                      : is_condition ? depth > 0
                                     : line.ends_with('\\') || (is_old_arrow && quotes % 2 == 1);
    if (line == "}}") --embedded;
    if (!open) return trimmed(text.substr(0, text.size() - in.rest().size()));
    if (!in.take("\n"))
      opening.fail("this statement never ends", is_action ? "an action ends with ';'" : "");
  }
}

Diagram read_plantuml_page(const Source& source, std::string_view body) {
  static const RE2 old_activity{R"((?s)\(\*(?:top)?\).*|.*>\s*(?:\[.*\]\s*)?\(\*\))"};
  static const RE2 state{R"((?is)state\s.*|\[\*\].*|[^:]*[->]\s*\[\*\].*)"};
  static const RE2 activity{
      R"((?is)start;?|stop;?|repeat|(?:#\w+)?:.*[^:]|(?:if|while)\s*\(.*|[-*] .*)"};
  static const RE2 other{R"((?i)(?:actor|participant|usecase|class|component)\s.*)"};
  Diagram extras;
  std::vector<std::string_view> lines;
  Scanner in{source, body};
  const Location where = in.where();
  for (in.skip(" \t\n"); !in.done(); in.skip(" \t\n"))
    if (!skip_plantuml_decoration(in, extras)) lines.push_back(take_plantuml_statement(in));
  for (std::string_view& line : lines)
    if (line.ends_with("'/")) line = trimmed(line.substr(0, line.rfind("/'")));
  const auto any = [&](const RE2& pattern) {
    return std::ranges::any_of(lines, [&](auto line) { return whole_match(line, pattern); });
  };
  Diagram page;
  if (any(state))
    page = read_state_diagram(source, lines, StateDialect::plantuml);
  else if (any(old_activity))
    page = read_plantuml_arrows(source, lines);
  else if (any(activity) && !any(other))
    page = read_plantuml_activity(source, lines);
  else
    page.warn({where.file, where.line, 1}, "this PlantUML diagram cannot be imported",
              "an activity diagram has ':an action;', and a state diagram '[*] --> Idle'");
  page.name = extras.name;
  page.warnings.insert(page.warnings.end(), extras.warnings.begin(), extras.warnings.end());
  return page;
}

}  // namespace

bool holds_plantuml(std::string_view block) {
  return find_plantuml_opening(block) != std::string_view::npos;
}

void add_plantuml(Diagram& whole, const Source& source, std::string_view block) {
  if (!holds_plantuml(block)) return add_page(whole, read_plantuml_page(source, block));
  Scanner in{source, block};
  for (std::size_t at = 0; (at = find_plantuml_opening(in.rest())) != std::string_view::npos;) {
    in.advance(at);
    const std::string_view text = in.until("@enduml", "diagram");
    add_page(whole,
             read_plantuml_page(source, text.substr(std::min(text.find('\n'), text.size()))));
  }
}

}  // namespace notspot
