// The transcripts of one run, in the folder "programs" beside its history.
#pragma once

#include <deque>
#include <filesystem>
#include <set>
#include <string>

#include "emulator/programs/output/transcript.h"

namespace notspot {

class Transcripts {
 public:
  Transcripts(const std::filesystem::path& run_folder, Journal& journal);
  // What a run that broke off had printed matters most, so this finishes too, as far as it can.
  ~Transcripts();
  Transcripts(const Transcripts&) = delete;
  Transcripts& operator=(const Transcripts&) = delete;

  // Made when first asked for.
  Transcript& of(const Author& author);

  void flush();
  // Also writes matches.json.
  void finish();

 private:
  std::filesystem::path folder_;
  Journal& journal_;
  std::deque<Transcript> all_;
  std::set<std::string> stems_;
  bool finished_ = false;
};

}  // namespace notspot
