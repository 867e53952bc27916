#include "base/system/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

#include "base/diagnostic.h"
#include "base/system/descriptor.h"
#include "base/system/rewrite.h"
#include "base/text/decoding.h"
#include "base/text/text.h"

namespace notspot {

Location locate(std::string_view text, std::size_t offset, const std::string& file) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return {file, static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1,
          static_cast<int>(count_characters(line)) + 1};
}

std::string read_bytes(const std::filesystem::path& file, std::size_t limit) {
  const auto unreadable = [&] {
    return InputError{{file}, fmt::format("cannot read the file: {}", std::strerror(errno))};
  };
  const auto too_large = [&] {
    return InputError{{file}, fmt::format("the file is over the limit of {} MiB", limit >> 20)};
  };
  const Descriptor input{open(file.c_str(), O_RDONLY | O_CLOEXEC)};
  struct stat status {};
  if (!input || fstat(input.get(), &status) != 0) throw unreadable();
  if (static_cast<std::size_t>(status.st_size) > limit) throw too_large();

  // A pipe or a device tells no size, and one string that doubles would need thrice the limit.
  constexpr std::size_t piece_size = std::size_t{1} << 20;
  std::vector<std::string> pieces(1);
  pieces[0].reserve(status.st_size);
  std::array<char, 65536> buffer;
  std::size_t total = 0;
  while (const ssize_t count = read(input.get(), buffer.data(), buffer.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw unreadable();
    total += count;
    if (total > limit) throw too_large();
    if (pieces.back().size() + count > pieces.back().capacity())
      pieces.emplace_back().reserve(piece_size);
    pieces.back().append(buffer.data(), count);
  }
  std::string bytes = std::move(pieces[0]);
  bytes.reserve(total);
  for (std::size_t i = 1; i < pieces.size(); ++i) bytes += pieces[i];
  return bytes;
}

std::string read_text_file(const std::filesystem::path& file, std::size_t limit) {
  return decode_text(read_bytes(file, limit), file);
}

void rewrite_text_file(const std::filesystem::path& file, std::string_view text) {
  rewrite_text_file(file, text, file);
}

void rewrite_text_file(const std::filesystem::path& file, std::string_view text,
                       const std::filesystem::path& original) {
  const std::string old = std::filesystem::is_regular_file(original) ? read_bytes(original) : "";
  write_file_atomically(file, encoded_like(old, std::string{text}));
}

}  // namespace notspot
