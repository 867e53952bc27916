// All that one program says in a run, over every start of it.
#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <memory>
#include <string>

#include "emulator/programs/journal.h"
#include "emulator/programs/output/event_mapper.h"
#include "emulator/programs/output/kept_output.h"
#include "emulator/programs/output/lines.h"

namespace notspot {

class Transcript {
 public:
  // Its streams are kept as `stem` with ".stdout", ".stderr" and ".log".
  Transcript(Author author, const std::filesystem::path& stem, Journal& journal);
  ~Transcript();

  const Author& author() const { return author_; }

  // Whatever it is fed comes here.
  LineSplitter reader(Stream stream);

  // Forgets the last lines, and that the `ready` line was seen.
  void start_anew();
  bool saw_ready_line() const { return saw_ready_line_; }
  // With secrets masked; where there are several, each begins a new line. Empty if it said nothing.
  std::string last_lines() const;

  void flush();
  void finish();
  // A JSON object: how many lines each pattern matched, with the first few.
  std::string matches() const;

 private:
  void take(Stream stream, std::string_view line, bool whole);

  Author author_;
  std::string stem_;
  Journal& journal_;
  EventMapper mapper_;
  std::unique_ptr<re2::RE2> ready_line_;
  bool saw_ready_line_ = false;
  std::array<KeptOutput, 3> kept_;  // By Stream.
  std::deque<std::string> last_lines_;
};

}  // namespace notspot
