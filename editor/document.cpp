#include "editor/document.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/system/files.h"
#include "base/system/rewrite.h"
#include "editor/rebase.h"
#include "editor/rescue.h"

namespace notspot::editor {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_undo_steps = 200;
constexpr std::size_t largest_scenario = std::size_t{4} << 20;
constexpr long highest_suite_number = 1'000'000;

std::optional<std::string> read_if_there(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (status.type() == fs::file_type::not_found) return std::nullopt;
  if (fs::exists(status) && !fs::is_regular_file(status))
    throw InputError{{file}, "this is not a regular file", "name a scenario, such as model.yaml"};
  return read_text_file(file, largest_scenario);
}

bool same_suites(const Suites& a, const Suites& b) {
  return std::ranges::equal(a, b, [](const auto& one, const auto& other) {
    return one.first == other.first && one.second->text == other.second->text;
  });
}

std::optional<std::string_view> text_of(const Suites& suites, int number) {
  const auto found = suites.find(number);
  if (found == suites.end()) return std::nullopt;
  return found->second->text;
}

std::string name_of_suite(long number) { return fmt::format("suite-{}.json", number); }

// 0 where the name is of another kind.
int number_in(const std::string& name) {
  const long number = std::strtol(name.substr(name.find('-') + 1).c_str(), nullptr, 10);
  const bool fits = number > 0 && number <= highest_suite_number && name_of_suite(number) == name;
  return fits ? static_cast<int>(number) : 0;
}

// Replacing needs only the folder's permission, and would go past the file's own.
void require_writable(const fs::path& file) {
  if (fs::exists(file) && access(file.c_str(), W_OK) != 0)
    throw InputError{{file}, "there is no permission to write this file"};
}

constexpr auto suite_number = &std::pair<const std::string, int>::second;

int number_after(const std::map<std::string, int>& numbers) {
  return numbers.empty() ? 1 : std::ranges::max_element(numbers, {}, suite_number)->second + 1;
}

}  // namespace

Document::Document(fs::path file) : file_{std::move(file)} {
  read_files();
  become(clean_);
  if (!fs::is_directory(fs::absolute(file_).parent_path()))
    throw InputError{{file_}, fmt::format("there is no folder '{}'", file_.parent_path().string())};
  rescued_ = rescued_copies(file_);
}

int Document::number_for(const std::string& name) {
  if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
  const int number = number_in(name);
  const bool taken = std::ranges::count(numbers_, number, suite_number) > 0;
  return numbers_[name] = number == 0 || taken ? number_after(numbers_) : number;
}

Suites Document::suites_in(const SuiteFiles& files, const fs::path& scenario,
                           std::vector<Diagnostic>& unreadable) {
  for (const auto& [name, bytes] : files)
    if (number_in(name) > 0) number_for(name);
  Suites suites;
  for (const auto& [name, bytes] : files) {
    const int number = number_for(name);
    const auto held = now_.suites.find(number);
    try {
      // One that is held knows more than its file, such as that it is minimal.
      suites[number] =
          held != now_.suites.end() && held->second->text == bytes
              ? held->second
              : std::make_shared<HeldSuite>(suite_from_file(suites_folder(scenario) / name, bytes));
    } catch (const InputError& error) {
      unreadable.push_back(error.diagnostic());
    }
  }
  return suites;
}

void Document::read_files() {
  Files files{read_if_there(file_), read_suite_files(file_)};
  if (on_disk_.text && !files.text)
    throw InputError{{file_}, "the file is gone", "save to make it again"};
  std::string text = files.text.value_or(fmt::format("notspot: {}\nthreshold: {}\noutages: both\n",
                                                     scenario_format, Scenario{}.threshold));
  const Draft within_limits{text, file_};
  unreadable_.clear();
  clean_ = {std::move(text), suites_in(files.suites, file_, unreadable_)};
  on_disk_ = std::move(files);
}

bool Document::edited() const {
  return now_.text != clean_.text || !same_suites(now_.suites, clean_.suites);
}

bool Document::unsaved(const HeldSuite& suite) const {
  const auto stored = on_disk_.suites.find(suite.file);
  return stored == on_disk_.suites.end() || stored->second != suite.text;
}

void Document::become(Version version) {
  if (!draft_ || draft_->text != version.text)
    draft_ = std::make_shared<Draft>(version.text, file_);
  now_ = std::move(version);
  standing_.reloaded = standing_.undo_cut = false;
}

void Document::advance(Version version) {
  Version before = now_;
  become(std::move(version));
  past_.push_back(std::move(before));
  if (past_.size() > most_undo_steps) past_.pop_front();
  future_.clear();
}

void Document::change(std::string text, Suites suites) {
  if (text == now_.text && suites == now_.suites) return;
  if (text.size() > largest_scenario)
    throw InputError{{},
                     fmt::format("the text is over the limit of {} MiB", largest_scenario >> 20)};
  advance({std::move(text), std::move(suites), now_.predates_load, now_.restored});
}

void Document::add_suite(HeldSuite suite, Suites& suites) {
  const int number = number_after(numbers_);
  suite.file = name_of_suite(number);
  numbers_[suite.file] = number;
  suites[number] = std::make_shared<HeldSuite>(std::move(suite));
}

void Document::put_suite(HeldSuite suite, std::optional<int> number) {
  suite.text = suite_file_text(suite);
  Suites suites = now_.suites;
  if (number)
    suites[*number] = std::make_shared<HeldSuite>(std::move(suite));
  else
    add_suite(std::move(suite), suites);
  change(now_.text, std::move(suites));
}

void Document::travel(std::deque<Version>& from, std::deque<Version>& to) {
  if (from.empty()) return;
  Version before = now_;
  become(from.back());
  to.push_back(std::move(before));
  from.pop_back();
  standing_.conflicts = conflicts(read_suite_files(file_));
}

void Document::undo() { travel(past_, future_); }
void Document::redo() { travel(future_, past_); }

bool Document::is_gone() const {
  std::error_code unknown;
  return on_disk_.text && fs::status(file_, unknown).type() == fs::file_type::not_found;
}

// To make a file again goes over nothing.
std::vector<std::string> Document::conflicts(const SuiteFiles& stored) const {
  std::vector<std::string> files;
  try {
    if (!is_gone() && (now_.predates_load || read_if_there(file_) != on_disk_.text))
      files.push_back(file_);
  } catch (const InputError&) {
    files.push_back(file_);
  }
  for (const auto& [name, bytes] : stored) {
    const auto number = numbers_.find(name);
    if (number == numbers_.end()) continue;
    const auto known = on_disk_.suites.find(name);
    const bool changed = known == on_disk_.suites.end() || known->second != bytes;
    // One that could not be read was never the user's.
    if ((changed || !clean_.suites.contains(number->second)) &&
        text_of(now_.suites, number->second) != text_of(clean_.suites, number->second) &&
        text_of(now_.suites, number->second) != bytes)
      files.push_back(suites_folder(file_) / name);
  }
  return files;
}

bool Document::watch(bool typing) {
  const Standing before = standing_;
  standing_.gone = is_gone();
  now_.predates_load &= edited();
  const SuiteFiles stored = read_suite_files(file_);
  bool reloaded = reload_suites(stored);
  try {
    if (!typing && !now_.predates_load && now_.text == clean_.text) reloaded |= reload_text();
  } catch (const InputError&) {
    standing_.undo_cut = false;  // Nothing was taken up, and the file shows as a conflict.
  }
  standing_.reloaded |= reloaded;
  standing_.conflicts = conflicts(stored);
  return reloaded || standing_ != before;
}

// In both of these, each version that undo or redo leads to gets the change too, so that neither
// takes it back.
bool Document::reload_text() {
  const std::optional<std::string> text = read_if_there(file_);
  if (!text || text == on_disk_.text) return false;
  Version version = now_;
  version.text = *text;
  const std::string before = now_.text;
  become(std::move(version));
  on_disk_.text = clean_.text = *text;
  const auto follow = [&](std::deque<Version>& versions) {
    std::string neighbour = before;
    const std::string* followed = &now_.text;
    for (std::size_t i = versions.size(); i-- > 0;) {
      std::optional<std::string> moved = rebased(neighbour, versions[i].text, *followed);
      if (!moved) {
        versions.erase(versions.begin(), versions.begin() + static_cast<std::ptrdiff_t>(i) + 1);
        return false;
      }
      neighbour = std::exchange(versions[i].text, std::move(*moved));
      followed = &versions[i].text;
    }
    return true;
  };
  standing_.undo_cut = !follow(past_);
  follow(future_);
  return true;
}

bool Document::reload_suites(SuiteFiles files) {
  // A project that was deleted whole is kept whole.
  if (is_gone()) files.insert(on_disk_.suites.begin(), on_disk_.suites.end());
  if (files == on_disk_.suites) return false;
  unreadable_.clear();
  const Suites stored = suites_in(files, file_, unreadable_);
  bool reloaded = false;
  for (const auto& [name, number] : numbers_) {
    const bool same = files.contains(name) == on_disk_.suites.contains(name) &&
                      (!files.contains(name) || files.at(name) == on_disk_.suites.at(name));
    if (same || text_of(now_.suites, number) != text_of(clean_.suites, number)) continue;
    on_disk_.suites.erase(name);
    if (files.contains(name)) on_disk_.suites[name] = files.at(name);
    const auto adopt = [&stored, number = number](Version& version) {
      version.suites.erase(number);
      if (stored.contains(number)) version.suites[number] = stored.at(number);
    };
    adopt(now_);
    adopt(clean_);
    std::ranges::for_each(past_, adopt);
    std::ranges::for_each(future_, adopt);
    reloaded = true;
  }
  return reloaded;
}

void Document::load() {
  read_files();
  advance(clean_);
  for (Version& version : past_) version.predates_load = true;
  standing_ = {};
}

void Document::save(bool overwrite) {
  SuiteFiles stored = read_suite_files(file_);
  reload_suites(stored);
  if (const std::vector<std::string> files = conflicts(stored); !overwrite && !files.empty()) {
    throw InputError{{files.front()},
                     "the file was changed on disk, so nothing was saved",
                     "load the file, or overwrite it"};
  }
  std::vector<const HeldSuite*> due;
  for (const auto& [number, suite] : now_.suites)
    if (stored[suite->file] != suite->text) due.push_back(suite.get());
  require_writable(file_);
  for (const HeldSuite* suite : due) require_writable(suites_folder(file_) / suite->file);

  // What is written counts at once, or a save that fails halfway would look like another's change.
  fs::create_directories(fs::absolute(file_).parent_path());
  rewrite_text_file(file_, now_.text);
  on_disk_.text = clean_.text = now_.text;
  for (const HeldSuite* suite : due) {
    write_suite_file(file_, *suite);
    on_disk_.suites[suite->file] = suite->text;
  }
  for (const auto& [number, suite] : clean_.suites) {
    if (now_.suites.contains(number)) continue;
    remove_suite_file(file_, suite->file);
    on_disk_.suites.erase(suite->file);
  }
  for (const fs::path& copy : std::exchange(now_.restored, {}))
    if (rescued_.erase(copy) > 0) remove_rescued_copy(copy);
  for (std::deque<Version>* versions : {&past_, &future_})
    for (Version& version : *versions) version.predates_load &= !now_.predates_load;
  now_.predates_load = false;
  clean_ = now_;
  standing_ = {};
}

std::optional<fs::path> Document::rescue() const {
  if (!unsaved()) return std::nullopt;
  fs::path copy = write_rescued_copy(file_, now_.text);
  for (const auto& [number, suite] : now_.suites) write_suite_file(copy, *suite);
  // An empty folder says that they were all removed.
  if (!clean_.suites.empty()) fs::create_directories(suites_folder(copy));
  return copy;
}

std::vector<fs::path> Document::rescued() const {
  std::vector<fs::path> copies;
  std::ranges::set_difference(rescued_, now_.restored, std::back_inserter(copies));
  return copies;
}

void Document::require_rescued(const fs::path& copy) const {
  if (!rescued_.contains(copy)) throw InputError{{copy}, "this is no copy of unsaved changes"};
}

void Document::restore(const fs::path& copy) {
  require_rescued(copy);
  Version version = now_;
  version.text = read_text_file(copy, largest_scenario);
  std::vector<Diagnostic> unreadable;
  Suites suites = suites_in(read_suite_files(copy), copy, unreadable);
  if (!unreadable.empty()) throw InputError{unreadable.front()};
  if (was_saved_after(file_, copy)) {
    version.predates_load = true;
    for (const auto& [number, suite] : suites)
      if (text_of(version.suites, number) != suite->text) add_suite(*suite, version.suites);
  } else if (fs::exists(suites_folder(copy))) {
    version.suites = std::move(suites);
  }
  version.restored.insert(copy);
  advance(std::move(version));
  standing_.conflicts = conflicts(read_suite_files(file_));
}

void Document::discard(const fs::path& copy) {
  require_rescued(copy);
  remove_rescued_copy(copy);
  rescued_.erase(copy);
}

}  // namespace notspot::editor
