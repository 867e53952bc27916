#include "emulator/programs/output/kept_output.h"

#include <fcntl.h>

namespace notspot {

void KeptOutput::add(std::string_view line) {
  if (head_ < head_bytes) {
    head_ += line.size() + 1;
    unwritten_.append(line).push_back('\n');
    return;
  }
  tail_.append(line).push_back('\n');
  if (tail_.size() > 2 * tail_bytes) trim_tail();
}

void KeptOutput::trim_tail() {
  if (tail_.size() <= tail_bytes) return;
  const std::size_t excess = tail_.find('\n', tail_.size() - tail_bytes - 1) + 1;
  left_out_ += excess;
  tail_.erase(0, excess);
}

void KeptOutput::flush() {
  if (unwritten_.empty()) return;
  const std::string failure = "cannot write " + file_.string();
  if (!open_) open_ = {open(file_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666), failure};
  if (!open_.write_all(unwritten_))
    throw std::system_error{errno, std::generic_category(), failure};
  unwritten_.clear();
}

void KeptOutput::finish() {
  trim_tail();
  if (left_out_ > 0) unwritten_ += "[notspot left out " + std::to_string(left_out_) + " bytes]\n";
  unwritten_ += std::exchange(tail_, {});
  left_out_ = 0;
  flush();
}

}  // namespace notspot
