#include "base/system/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <vector>

#include "base/diagnostic.h"
#include "base/system/descriptor.h"
#include "base/text/decoding.h"
#include "base/text/text.h"

namespace notspot {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& file) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? i : i + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? i + 1 : i]);
    units.push_back(static_cast<char16_t>(high << 8 | low));
  }
  try {
    if (bytes.size() % 2 == 0) return utf8::utf16to8(units);
  } catch (const utf8::exception&) {  // NOLINT(bugprone-empty-catch): reported below.
  }
  throw InputError{{file}, "the file looks like UTF-16, but is damaged", "save it as UTF-8"};
}

std::string without_byte_order_mark(std::string bytes, const std::string& file) {
  // UTF-16 with no mark shows in the zero half of its first character.
  const bool first_zero = bytes.size() >= 2 && bytes[0] == 0 && bytes[1] != 0;
  const bool second_zero = bytes.size() >= 2 && bytes[0] != 0 && bytes[1] == 0;
  if (bytes.starts_with("\xff\xfe") || second_zero)
    bytes = from_utf16(bytes, false, file);
  else if (bytes.starts_with("\xfe\xff") || first_zero)
    bytes = from_utf16(bytes, true, file);
  std::size_t marks = 0;
  while (bytes.compare(marks, 3, "\xef\xbb\xbf") == 0) marks += 3;
  bytes.erase(0, marks);
  return bytes;
}

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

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

std::string decode_text(std::string bytes, const std::string& file) {
  std::string text = without_byte_order_mark(std::move(bytes), file);
  unify_line_ends(text);
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
    throw InputError{locate(text, zero, file), "the file is not text: it holds a zero byte"};
  if (const std::optional<std::size_t> bad = find_invalid_utf8(text)) {
    throw InputError{locate(text, *bad, file),
                     fmt::format("the byte 0x{:02X} is not UTF-8", text[*bad] & 0xff),
                     "the file may be in an older encoding such as Windows-1252; save it as UTF-8"};
  }
  return text;
}

}  // namespace notspot
