#include "emulator/programs/output/transcripts.h"

#include <fmt/core.h>

#include <cctype>

#include "base/system/files.h"
#include "base/text/text.h"

namespace notspot {
namespace {

constexpr int matches_format = 1;

std::string as_file_name(const std::string& name) {
  std::string safe = valid_utf8(name.substr(0, 100));
  for (char& c : safe)
    if (const auto byte = static_cast<unsigned char>(c); byte < 0x80 && !std::isalnum(byte))
      c = '-';
  return safe.starts_with('-') ? "_" + safe : safe;
}

}  // namespace

Transcripts::Transcripts(const std::filesystem::path& run_folder, Journal& journal)
    : folder_{run_folder / "programs"}, journal_{journal} {
  std::filesystem::create_directories(folder_);
}

Transcripts::~Transcripts() {
  try {
    if (!finished_) finish();
  } catch (const std::exception&) {
    return;  // The error that ended the run is the one to report.
  }
}

Transcript& Transcripts::of(const Author& author) {
  for (Transcript& transcript : all_)
    if (&transcript.author().program == &author.program) return transcript;
  const std::string wanted = as_file_name(author.device.name) + "." + as_file_name(author.label);
  std::string stem = wanted;
  for (int n = 2; !stems_.insert(stem).second; ++n) stem = fmt::format("{}-{}", wanted, n);
  return all_.emplace_back(author, folder_ / stem, journal_);
}

void Transcripts::flush() {
  for (Transcript& transcript : all_) transcript.flush();
}

void Transcripts::finish() {
  finished_ = true;
  std::vector<std::string> programs;
  for (Transcript& transcript : all_) {
    transcript.finish();
    programs.push_back(transcript.matches());
  }
  write_file_atomically(folder_ / "matches.json",
                        fmt::format("{{\"format\": {}, \"programs\": [\n{}\n]}}\n", matches_format,
                                    joined(programs, ",\n")));
}

}  // namespace notspot
