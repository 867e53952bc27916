#include "editor/process_editor.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>

#include "base/text/text.h"
#include "editor/mentions.h"
#include "editor/settings.h"
#include "model/keys/values.h"

namespace notspot::editor {
namespace {

std::string map_yaml(const Arrow& arrow) {
  return fmt::format("{{from: {}, to: {}{}}}", yaml_scalar(arrow.from), yaml_scalar(arrow.to),
                     arrow.id.empty() ? "" : ", id: " + yaml_scalar(arrow.id));
}

// Adds nothing for no arrows.
void add_chain(std::span<const Arrow> arrows, std::vector<std::string>& items) {
  if (arrows.empty()) return;
  std::string chain = arrows.front().from;
  for (const Arrow& arrow : arrows) chain += " -> " + arrow.to;
  items.push_back(yaml_scalar(chain));
}

bool fits_in_chain(const std::string& name) {
  return name.find("->") == std::string::npos && trimmed(name) == name;
}

// Read as the scenario would read it, so that what it refuses is never written.
std::string checked_yaml(const std::string& key, const std::string& value) {
  const YamlEntry entry = option_entry(key, value);
  if (key == "outage" || key == "threshold") {
    read_probability(entry);
  } else if (key == "duration") {
    read_duration(entry);
  } else if (key == "device" || key == "id" || key == "name") {
    return yaml_scalar(read_name(entry));
  } else if (key == "label" || key == "when" || key == "set") {
    // An expression may name a variable that is yet to be written, so the draft shows its faults.
    return yaml_scalar(value);
  } else {
    throw InputError{{}, fmt::format("the editor does not set '{}'", key)};
  }
  return value;
}

}  // namespace

void ProcessEditor::require_step(const std::string& step) const {
  if (!yaml_.find({"process", "steps", step}))
    throw InputError{{}, fmt::format("there is no step '{}'", step)};
}

void ProcessEditor::require_free_name(const std::string& name) const {
  checked_yaml("name", name);
  if (!fits_in_chain(name))
    throw InputError{{}, "a step's name cannot hold '->', or begin or end with a space"};
  if (yaml_.find({"process", "steps", name}))
    throw InputError{{}, fmt::format("there is already a step '{}'", name)};
}

bool ProcessEditor::has(const Arrow& arrow) const {
  return std::ranges::any_of(items_of(node_under(process(), "transitions")), [&](const auto* item) {
    const std::vector<Arrow> arrows = arrows_of(*item);
    return std::ranges::find(arrows, arrow) != arrows.end();
  });
}

std::size_t ProcessEditor::as_list(const char* key) {
  if (const YamlNode& list = node_under(process(), key); list.kind == YamlNode::Kind::scalar)
    yaml_.set({"process", key}, "[" + yaml_scalar(list.text) + "]");
  return node_under(process(), key).items.size();
}

void ProcessEditor::add_step(const std::string& name) {
  require_free_name(name);
  if (node_under(process(), "steps").entries.empty()) {
    yaml_.set({"process", "start"}, yaml_scalar(name));
    yaml_.set({"process", "steps"}, "");  // So that "{}" does not grow into one long line.
  }
  yaml_.set({"process", "steps", name}, "{}");
}

void ProcessEditor::rename_step(const std::string& step, const std::string& name) {
  require_step(step);
  if (name == step) return;
  require_free_name(name);
  yaml_.rename({"process", "steps", step}, name);
  const auto follow = [&](const YamlPath& path) {
    const YamlNode* mention = yaml_.find(path);
    if (mention && mention->text == step) yaml_.set(path, yaml_scalar(name));
  };
  follow({"process", "start"});
  rename_mentions(yaml_, step, name);
  for (std::size_t i = as_list("ends"); i-- > 0;) follow({"process", "ends", i});
  for (std::size_t i = as_list("transitions"); i-- > 0;) {
    const YamlNode& item = *yaml_.find({"process", "transitions", i});
    if (item.kind == YamlNode::Kind::map) {
      follow({"process", "transitions", i, "from"});
      follow({"process", "transitions", i, "to"});
      continue;
    }
    const std::vector<Arrow> before = arrows_of(item);
    std::vector<Arrow> after = before;
    for (Arrow& arrow : after) {
      if (arrow.from == step) arrow.from = name;
      if (arrow.to == step) arrow.to = name;
    }
    if (after == before) continue;
    std::vector<std::string> chain;
    add_chain(after, chain);
    replace_item(i, chain);
  }
}

void ProcessEditor::remove_step(const std::string& step) {
  require_step(step);
  std::optional<std::string> heir;
  std::vector<std::string> ends = ends_of(process());
  const bool was_end = std::erase(ends, step) > 0;
  remove_arrows([&](const Arrow& arrow) {
    if (arrow.from == step && arrow.to != step) heir = arrow.to;
    return arrow.from == step || arrow.to == step;
  });
  yaml_.remove({"process", "steps", step});
  if (as_list("ends") > 0) set_end(step, false);
  // The step before an end takes its place.
  if (!was_end) keep_ends(ends);
  if (text_under(process(), "start") != step) return;
  const std::vector<YamlEntry>& steps = node_under(process(), "steps").entries;
  if (steps.empty())
    yaml_.remove({"process", "start"});
  else
    yaml_.set({"process", "start"}, yaml_scalar(heir.value_or(steps.front().key)));
}

void ProcessEditor::move_step(const std::string& step, long x, long y) {
  require_step(step);
  yaml_.set({"process", "steps", step, "layout"}, fmt::format("[{}, {}]", x, y));
}

void ProcessEditor::set_step(const std::string& step, const std::string& key,
                             const std::string& value) {
  require_step(step);
  if (value.empty()) return yaml_.remove({"process", "steps", step, key});
  yaml_.set({"process", "steps", step, key}, checked_yaml(key, value));
}

void ProcessEditor::set_start(const std::string& step) {
  require_step(step);
  yaml_.set({"process", "start"}, yaml_scalar(step));
}

void ProcessEditor::name_ends(const std::vector<std::string>& ends) {
  yaml_.set({"process", "ends"}, "[]");
  for (const std::string& end : ends) yaml_.append({"process", "ends"}, yaml_scalar(end));
}

void ProcessEditor::keep_ends(const std::vector<std::string>& ends) {
  if (!ends.empty() && ends_of(process()) != ends) name_ends(ends);
}

void ProcessEditor::set_end(const std::string& step, bool is_end) {
  if (is_end) require_step(step);
  const std::vector<std::string> ends = ends_of(process());
  if ((std::ranges::find(ends, step) != ends.end()) == is_end) return;
  // Naming one end would otherwise take away those that are ends by default.
  if (as_list("ends") == 0) {
    if (!is_end && ends.size() == 1)
      throw InputError{{}, "a process needs an end", "make another step an end first"};
    name_ends(ends);
  }
  if (is_end) return yaml_.append({"process", "ends"}, yaml_scalar(step));
  for (std::size_t i = ends.size(); i-- > 0;)
    if (ends[i] == step) yaml_.remove({"process", "ends", i});
  if (as_list("ends") == 0) yaml_.remove({"process", "ends"});
}

void ProcessEditor::connect(const std::string& from, const std::string& to) {
  require_step(from);
  require_step(to);
  const std::vector<std::string> ends = ends_of(process());
  Arrow arrow{from, to};
  for (int way = 2; has(arrow); ++way) arrow.id = fmt::format("way-{}", way);
  if (as_list("transitions") == 0) yaml_.set({"process", "transitions"}, "");
  const bool plain = arrow.id.empty() && fits_in_chain(from) && fits_in_chain(to);
  yaml_.append({"process", "transitions"},
               plain ? yaml_scalar(from + " -> " + to) : map_yaml(arrow));
  // A way onwards passes the end on, but a way back would leave the loop with none.
  if (ends != ends_of(process()) && leads_to(process(), to, from)) keep_ends(ends);
}

void ProcessEditor::replace_item(std::size_t position, const std::vector<std::string>& items) {
  if (items.empty()) return yaml_.remove({"process", "transitions", position});
  yaml_.set({"process", "transitions", position}, items.front());
  for (std::size_t i = 1; i < items.size(); ++i)
    yaml_.insert({"process", "transitions"}, position + i, items[i]);
}

void ProcessEditor::remove_arrows(const std::function<bool(const Arrow&)>& doomed) {
  for (std::size_t i = as_list("transitions"); i-- > 0;) {
    const std::vector<Arrow> arrows = arrows_of(*yaml_.find({"process", "transitions", i}));
    std::vector<std::string> pieces;
    auto piece = arrows.begin();
    for (auto arrow = arrows.begin(); arrow != arrows.end(); ++arrow) {
      if (!doomed(*arrow)) continue;
      add_chain({piece, arrow}, pieces);
      piece = arrow + 1;
    }
    if (piece == arrows.begin()) continue;
    add_chain({piece, arrows.end()}, pieces);
    replace_item(i, pieces);
  }
}

void ProcessEditor::remove_transition(const Arrow& arrow) {
  const std::vector<std::string> ends = ends_of(process());
  remove_arrows([&](const Arrow& other) { return other == arrow; });
  keep_ends(ends);
}

std::size_t ProcessEditor::isolate(const Arrow& arrow) {
  std::optional<std::size_t> kept;
  for (std::size_t i = 0; i < as_list("transitions");) {
    const YamlNode& item = *yaml_.find({"process", "transitions", i});
    const std::vector<Arrow> arrows = arrows_of(item);
    const auto mention = std::ranges::find(arrows, arrow);
    if (mention == arrows.end() || kept == i) {
      ++i;
      continue;
    }
    // A map may have further keys, so it is the mention to keep.
    if (item.kind == YamlNode::Kind::map) {
      if (kept &&
          yaml_.find({"process", "transitions", *kept})->entries.size() >= item.entries.size()) {
        replace_item(i, {});
        continue;
      }
      if (kept) replace_item(*kept, {});
      kept = i = kept ? i - 1 : i;
      continue;
    }
    std::vector<std::string> pieces;
    add_chain({arrows.begin(), mention}, pieces);
    if (!kept) {
      kept = i + pieces.size();
      pieces.push_back(map_yaml(arrow));
    }
    add_chain({mention + 1, arrows.end()}, pieces);
    replace_item(i, pieces);
  }
  if (!kept)
    throw InputError{{}, fmt::format("there is no transition {} -> {}", arrow.from, arrow.to)};
  return *kept;
}

void ProcessEditor::set_transition(const Arrow& arrow, const std::string& key,
                                   const std::string& value) {
  if (key == "id" && value != arrow.id && has({arrow.from, arrow.to, value})) {
    throw InputError{
        {}, "another transition between these steps has that id", "give each of them its own"};
  }
  const YamlPath path{"process", "transitions", isolate(arrow), key};
  if (value.empty()) return yaml_.remove(path);
  yaml_.set(path, checked_yaml(key, value));
}

void ProcessEditor::set_threshold(const std::string& value) {
  yaml_.set({"threshold"}, checked_yaml("threshold", value));
}

void ProcessEditor::add_device(const std::string& name, const std::string& link) {
  checked_yaml("name", name);
  write_out_default_devices(yaml_);
  if (yaml_.find({"devices", name}))
    throw InputError{{}, fmt::format("there is already a device '{}'", name)};
  yaml_.set({"devices", name}, link.empty() ? "{}" : "{link: " + yaml_scalar(link) + "}");
}

}  // namespace notspot::editor
