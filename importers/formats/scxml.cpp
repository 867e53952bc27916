// W3C's State Chart XML.
#include <fmt/core.h>

#include <map>
#include <sstream>

#include "base/lists.h"
#include "base/text/text.h"
#include "importers/formats/readers.h"
#include "importers/formats/statechart.h"
#include "importers/formats/xml.h"
#include "importers/labels.h"

namespace notspot {
namespace {

std::vector<std::string> scxml_words(pugi::xml_node element, const char* attribute) {
  std::istringstream text{element.attribute(attribute).value()};
  std::vector<std::string> words;
  for (std::string word; text >> word;) words.push_back(word);
  return words;
}

// Executable content, in a few words. Logging changes nothing, and an editor's notes are no
// content.
std::string scxml_actions(pugi::xml_node holder) {
  std::vector<std::string> actions;
  for (const pugi::xml_node element : holder.children()) {
    const std::string name{local_name(element)};
    const auto value = [&](const char* attribute) { return element.attribute(attribute).value(); };
    if (name.empty() || name == "log" || name == "editorinfo") continue;
    actions.push_back(name == "assign"   ? fmt::format("{} = {}", value("location"), value("expr"))
                      : name == "script" ? text_within(element)
                                         : name + " " + value("event"));
    actions.back() = one_line(actions.back().substr(0, 200));
  }
  return abridged(actions, 5);
}

class ScxmlReader {
 public:
  explicit ScxmlReader(const Source& source) : xml_{xml_of(source, warnings_)} {}

  Diagram read() {
    read_state(xml_.root(), std::nullopt, ChartState::Kind::plain);
    for (StateId id = 0; id < chart_.size(); ++id) read_ways(chart_[id], elements_[id]);
    Diagram diagram = diagram_of(std::move(chart_));
    diagram.warnings.insert(diagram.warnings.end(), warnings_.begin(), warnings_.end());
    return diagram;
  }

 private:
  ElementSettings settings_of(pugi::xml_node element) const {
    ElementSettings settings;
    for (const pugi::xml_attribute attribute : element.attributes())
      read_setting(settings, local_name(attribute.name()), attribute.value(), xml_.at(element));
    return settings;
  }

  void read_state(pugi::xml_node element, std::optional<StateId> parent, ChartState::Kind kind) {
    using enum ChartState::Kind;
    static const std::map<std::string_view, ChartState::Kind> kinds{
        {"state", plain}, {"parallel", parallel}, {"final", final}, {"history", history}};
    const std::string id = element.attribute("id").value();
    const StateId state =
        add_state(chart_, {{.id = id,
                            .label = parent ? id : element.attribute("name").value(),
                            .kind = id.empty() && parent ? std::string{local_name(element)} : "",
                            .parent = parent,
                            .settings = settings_of(element),
                            .where = xml_.at(element)},
                           kind});
    elements_.push_back(element);
    if (parent && !id.empty() && !ids_.emplace(id, state).second)
      throw InputError{xml_.at(element), fmt::format("a second state has the id '{}'", id)};
    if (const pugi::xml_attribute file = element.attribute("src"))
      warn_of_inclusion(element, file.value());
    for (const pugi::xml_node inner : element.children()) {
      const std::string_view name = local_name(inner);
      if (const auto known = kinds.find(name); known != kinds.end())
        read_state(inner, state, known->second);
      if (name == "include") warn_of_inclusion(inner, inner.attribute("href").value());
      std::vector<std::string>& caveats = chart_[state].node.caveats;
      if (name == "invoke") caveats.emplace_back("invokes a service, which is not run");
      if ((name == "onentry" || name == "onexit") && !scxml_actions(inner).empty()) {
        caveats.push_back(fmt::format("has the action '{} / {}', which is not run", name.substr(2),
                                      scxml_actions(inner)));
      }
    }
  }

  void warn_of_inclusion(pugi::xml_node element, const char* file) {
    warnings_.push_back(
        {xml_.at(element),
         fmt::format("other files are not read, so '{}' was left out", one_line(file))});
  }

  std::vector<StateId> states_in(pugi::xml_node element, const char* attribute) const {
    std::vector<StateId> states;
    for (const std::string& id : scxml_words(element, attribute)) {
      if (!ids_.contains(id)) {
        const auto known = mapped(ids_, [](const auto& state) { return state.first; });
        throw InputError{xml_.at(element), fmt::format("there is no state '{}'", id),
                         suggestion(id, known)};
      }
      states.push_back(ids_.at(id));
    }
    return states;
  }

  void read_ways(ChartState& state, pugi::xml_node element) {
    const bool is_history = state.kind == ChartState::Kind::history;
    // Drafts of the standard, which some tools still follow, had 'initialstate'.
    state.initial = states_in(element, element.attribute("initial") ? "initial" : "initialstate");
    if (state.initial.empty()) {
      state.initial = states_in(
          child_named(is_history ? element : child_named(element, "initial"), "transition"),
          "target");
    }
    if (is_history) return;
    for (const pugi::xml_node way : children_named(element, "transition")) {
      const std::vector<std::string> events = scxml_words(way, "event");
      ChartTransition transition{{.label = joined(events),
                                  .guard = one_line(way.attribute("cond").value()),
                                  .action = scxml_actions(way),
                                  .settings = settings_of(way),
                                  .where = xml_.at(way)},
                                 states_in(way, "target")};
      // A name stands for each event that begins with it, up to a dot.
      for (const std::string& event : events) {
        const std::string stem = event.substr(0, event.find_last_not_of(".*") + 1);
        transition.edge.events.push_back(stem.empty() ? "*" : stem + ".*");
      }
      constexpr std::string_view done = "done.state.";
      if (events.size() == 1 && events[0].starts_with(done))
        if (const auto found = ids_.find(events[0].substr(done.size())); found != ids_.end())
          transition.completed = found->second;
      state.transitions.push_back(std::move(transition));
    }
  }

  std::vector<Diagnostic> warnings_;
  XmlDocument xml_;
  Statechart chart_;
  std::vector<pugi::xml_node> elements_;  // By StateId.
  std::map<std::string, StateId> ids_;
};

}  // namespace

bool is_scxml(const Source& source) { return xml_root_name(source.text()) == "scxml"; }

Diagram read_scxml(const Source& source) { return ScxmlReader{source}.read(); }

}  // namespace notspot
