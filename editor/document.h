// The project being edited, which is a scenario and its suites: its versions, and how it stands to
// the files.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "editor/draft.h"
#include "editor/suite_files.h"

namespace notspot::editor {

// By the numbers that the page knows them by.
using Suites = std::map<int, std::shared_ptr<const HeldSuite>>;

class Document {
 public:
  // A missing file is an empty scenario, which the first save makes. Throws InputError.
  explicit Document(std::filesystem::path file);

  const std::filesystem::path& file() const { return file_; }
  const std::shared_ptr<const Draft>& draft() const { return draft_; }
  const Suites& suites() const { return now_.suites; }
  // Why each file among the suites is left alone.
  const std::vector<Diagnostic>& unreadable_suites() const { return unreadable_; }
  bool unsaved() const { return standing_.gone || edited(); }
  bool unsaved(const HeldSuite& suite) const;
  bool can_undo() const { return !past_.empty(); }
  bool can_redo() const { return !future_.empty(); }

  // Each of these is one step of undo.
  void change(std::string text) { change(std::move(text), now_.suites); }
  void change(std::string text, Suites suites);
  // With no number it is a new one.
  void put_suite(HeldSuite suite, std::optional<int> number = {});
  void undo();
  void redo();

  struct Standing {
    bool gone = false;                   // The scenario's file was deleted.
    std::vector<std::string> conflicts;  // The files whose change on disk a save would go over.
    bool reloaded = false;  // Such a change was taken up, and the user has done nothing since.
    bool undo_cut = false;  // It touched lines that the user had edited.
    bool operator==(const Standing&) const = default;
  };
  const Standing& standing() const { return standing_; }
  // Takes up each file that changed on disk and that the user has not edited. With `typing`, the
  // scenario counts as edited. Returns whether anything is different now.
  bool watch(bool typing = false);

  // Whether a file is other than when it was last loaded or saved.
  bool changed_on_disk() const { return !conflicts(read_suite_files(file_)).empty(); }
  // It can be undone, which brings the conflict back. Throws InputError.
  void load();
  // Throws InputError, unless told to `overwrite`, where a file changed on disk.
  void save(bool overwrite);

  // Writes unsaved changes beside the file, under a name that is free.
  std::optional<std::filesystem::path> rescue() const;
  // The copies that earlier editors left.
  std::vector<std::filesystem::path> rescued() const;
  // The copy goes with the next save, which asks first if the project was saved after it.
  // Both throw InputError.
  void restore(const std::filesystem::path& copy);
  void discard(const std::filesystem::path& copy);

 private:
  struct Version {
    std::string text;
    Suites suites;
    bool predates_load = false;
    std::set<std::filesystem::path> restored;
  };
  struct Files {
    std::optional<std::string> text;
    SuiteFiles suites;
    bool operator==(const Files&) const = default;
  };

  bool edited() const;
  void become(Version version);
  void advance(Version version);
  void travel(std::deque<Version>& from, std::deque<Version>& to);
  int number_for(const std::string& name);
  Suites suites_in(const SuiteFiles& files, const std::filesystem::path& scenario,
                   std::vector<Diagnostic>& unreadable);
  void read_files();
  std::vector<std::string> conflicts(const SuiteFiles& stored) const;
  bool is_gone() const;
  bool reload_text();
  bool reload_suites(SuiteFiles files);
  void add_suite(HeldSuite suite, Suites& suites);
  void require_rescued(const std::filesystem::path& copy) const;

  std::filesystem::path file_;
  Files on_disk_;
  Version clean_;  // What those files hold.
  Version now_;
  std::shared_ptr<const Draft> draft_;
  std::deque<Version> past_;
  std::deque<Version> future_;
  Standing standing_;
  std::map<std::string, int> numbers_;  // Of every suite's file so far.
  std::vector<Diagnostic> unreadable_;
  std::set<std::filesystem::path> rescued_;
};

}  // namespace notspot::editor
