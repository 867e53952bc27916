// The scenario being edited: its versions, and how it stands to the file.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "editor/draft.h"

namespace notspot::editor {

class Document {
 public:
  // A missing file is an empty scenario, which the first save makes. Throws InputError.
  explicit Document(std::filesystem::path file);

  const std::filesystem::path& file() const { return file_; }
  const std::shared_ptr<const Draft>& draft() const { return draft_; }
  bool unsaved() const { return draft_->text != clean_; }
  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }

  void change(std::string text);
  void undo();
  void redo();

  // Whether the file is other than when it was last loaded or saved.
  bool changed_on_disk() const;
  // It can be undone. Throws InputError.
  void load();
  // Throws InputError, unless told to `overwrite`, where the file changed on disk.
  void save(bool overwrite);
  // Writes unsaved changes beside the file, under a name that is free.
  std::optional<std::filesystem::path> rescue() const;

 private:
  void travel(std::deque<std::string>& from, std::deque<std::string>& to);

  std::filesystem::path file_;
  std::optional<std::string> on_disk_;
  std::string clean_;
  std::shared_ptr<const Draft> draft_;
  std::deque<std::string> past_;
  std::deque<std::string> future_;
};

}  // namespace notspot::editor
