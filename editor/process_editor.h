// What a user does to the drawing, as changes to the scenario's text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/yaml/yaml_edit.h"
#include "editor/outline.h"

namespace notspot::editor {

// A value is text as the user typed it, and an empty one removes its key. Each function throws
// InputError for a bad name or value. The scenario as a whole may be incomplete before and after.
class ProcessEditor {
 public:
  ProcessEditor(const std::string& text, const std::string& file) : yaml_{text, file} {}

  // The first step becomes the start.
  void add_step(const std::string& name);
  void rename_step(const std::string& step, const std::string& name);
  void remove_step(const std::string& step);
  void move_step(const std::string& step, long x, long y);
  // The keys are device, duration and outage.
  void set_step(const std::string& step, const std::string& key, const std::string& value);
  void set_start(const std::string& step);
  void set_end(const std::string& step, bool is_end);

  // A second transition between the same steps gets an id.
  void connect(const std::string& from, const std::string& to);
  void remove_transition(const Arrow& arrow);
  // The keys are id, label and outage.
  void set_transition(const Arrow& arrow, const std::string& key, const std::string& value);

  void set_threshold(const std::string& value);
  // `link` is empty for a wired device.
  void add_device(const std::string& name, const std::string& link);

  YamlEditor& yaml() { return yaml_; }
  std::string text() const { return yaml_.text(); }

 private:
  const YamlNode& process() const { return node_under(*yaml_.find({}), "process"); }
  void require_step(const std::string& step) const;
  void require_free_name(const std::string& name) const;
  bool has(const Arrow& arrow) const;
  // Turns a lone scalar into a list, and returns the list's length.
  std::size_t as_list(const char* key);
  void name_ends(const std::vector<std::string>& ends);
  // Names them, if other steps would now be the ends by default.
  void keep_ends(const std::vector<std::string>& ends);
  void remove_arrows(const std::function<bool(const Arrow&)>& doomed);
  void replace_item(std::size_t position, const std::vector<std::string>& items);
  // Leaves one mention of the arrow, as a map, and returns its position.
  std::size_t isolate(const Arrow& arrow);

  YamlEditor yaml_;
};

}  // namespace notspot::editor
