#include "editor/document.h"

#include <fmt/core.h>
#include <unistd.h>

#include "base/system/files.h"
#include "base/system/rewrite.h"

namespace notspot::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_undo_steps = 200;
constexpr std::size_t largest_scenario = std::size_t{4} << 20;

std::optional<std::string> read_if_there(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (status.type() == fs::file_type::not_found) return std::nullopt;
  if (fs::exists(status) && !fs::is_regular_file(status))
    throw InputError{{file}, "this is not a regular file", "name a scenario, such as model.yaml"};
  return read_text_file(file, largest_scenario);
}

}  // namespace

Document::Document(fs::path file)
    : file_{std::move(file)},
      on_disk_{read_if_there(file_)},
      clean_{on_disk_.value_or(
          fmt::format("notspot: {}\nthreshold: {}\n", scenario_format, Scenario{}.threshold))},
      draft_{std::make_shared<Draft>(clean_, file_)} {
  if (!fs::is_directory(fs::absolute(file_).parent_path()))
    throw InputError{{file_}, fmt::format("there is no folder '{}'", file_.parent_path().string())};
}

void Document::change(std::string text) {
  if (text == draft_->text) return;
  if (text.size() > largest_scenario)
    throw InputError{{},
                     fmt::format("the text is over the limit of {} MiB", largest_scenario >> 20)};
  auto next = std::make_shared<Draft>(std::move(text), file_);
  past_.push_back(draft_->text);
  if (past_.size() > most_undo_steps) past_.pop_front();
  future_.clear();
  draft_ = std::move(next);
}

void Document::travel(std::deque<std::string>& from, std::deque<std::string>& to) {
  if (from.empty()) return;
  to.push_back(draft_->text);
  draft_ = std::make_shared<Draft>(std::move(from.back()), file_);
  from.pop_back();
}

void Document::undo() { travel(past_, future_); }
void Document::redo() { travel(future_, past_); }

bool Document::changed_on_disk() const {
  try {
    return read_if_there(file_) != on_disk_;
  } catch (const InputError&) {
    return true;
  }
}

void Document::load() {
  const std::optional<std::string> text = read_if_there(file_);
  if (!text) throw InputError{{file_}, "the file is gone", "save to make it again"};
  change(*text);
  on_disk_ = clean_ = *text;
}

void Document::save(bool overwrite) {
  if (!overwrite && changed_on_disk()) {
    throw InputError{{file_},
                     "the file was changed on disk, so nothing was saved",
                     "load the file, or overwrite it"};
  }
  // Replacing needs only the folder's permission, and would go past the file's own.
  if (fs::exists(file_) && access(file_.c_str(), W_OK) != 0)
    throw InputError{{file_}, "there is no permission to write this file"};
  rewrite_text_file(file_, draft_->text);
  on_disk_ = clean_ = draft_->text;
}

std::optional<fs::path> Document::rescue() const {
  if (!unsaved()) return std::nullopt;
  const auto copy_into = [&](const fs::path& folder) {
    for (int n = 1;; ++n) {
      fs::path copy = folder / fmt::format("{}.unsaved-{}{}", file_.stem().string(), n,
                                           file_.extension().string());
      if (fs::exists(fs::symlink_status(copy))) continue;
      write_file_atomically(copy, draft_->text);
      return copy;
    }
  };
  try {
    return copy_into(file_.parent_path());
  } catch (const std::system_error&) {
    return copy_into(fs::temp_directory_path());  // What kept the user from saving, very likely.
  }
}

}  // namespace notspot::editor
