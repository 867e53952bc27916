#include "emulator/programs/output/lines.h"

#include <re2/re2.h>

namespace notspot {

void LineSplitter::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t end = bytes.find('\n');
    if (!skipping_) line_ += bytes.substr(0, end);
    if (line_.size() > longest) {
      line_.resize(longest);
      pass_on(false);
      skipping_ = true;
    }
    if (end == std::string_view::npos) return;
    if (!skipping_) pass_on(true);
    skipping_ = false;
    bytes.remove_prefix(end + 1);
  }
}

void LineSplitter::flush(bool whole) {
  if (!line_.empty()) pass_on(whole);
}

void LineSplitter::pass_on(bool whole) {
  while (line_.ends_with('\r')) line_.pop_back();
  if (line_.find('\x1b') != std::string::npos) line_ = without_escapes(line_);
  take_(line_, whole);
  line_.clear();
}

std::string without_escapes(std::string_view line) {
  static const RE2 sequence{R"(\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[ -/]*[0-~]))",
                            RE2::Latin1};
  std::string plain{line};
  RE2::GlobalReplace(&plain, sequence, "");
  return plain;
}

}  // namespace notspot
