#include "base/text/legacy_text.h"

#include <fmt/core.h>
#include <iconv.h>
#include <re2/re2.h>

#include <cstdint>
#include <optional>

#include "base/text/decoding.h"
#include "base/text/spellings.h"
#include "base/text/text.h"

namespace notspot {
namespace {

std::optional<std::string> converted_to_utf8(std::string bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 4, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t left = bytes.size(), room = text.size();
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  if (left > 0) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::string decode_legacy_text(std::string bytes, const std::string& file,
                               std::vector<Diagnostic>& warnings) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError{{file},
                     "the file is a workbook or an archive, not text",
                     "save the sheet as CSV, or unpack the archive"};
  }
  // Files that declare an older encoding are often UTF-8 all the same, and then that is right.
  const std::optional<std::size_t> bad = find_invalid_utf8(bytes);
  if (!bad || bytes.find('\0') != std::string::npos || bytes.starts_with("\xef\xbb\xbf"))
    return decode_text(std::move(bytes), file);

  static const RE2 declaration{R"(^\s*<\?xml[^>]*encoding\s*=\s*["']([-\w]+))", RE2::Latin1};
  std::string encoding;
  const bool declared =
      RE2::PartialMatch(bytes, declaration, &encoding) && !lower_case(encoding).starts_with("utf");
  if (!declared || lower_case(encoding) == "iso-8859-1") encoding = "WINDOWS-1252";
  std::optional<std::string> text = converted_to_utf8(bytes, encoding);
  if (text && !declared) {
    warnings.push_back({locate(bytes, *bad, file),
                        "the file is not UTF-8, so it was read as Windows-1252",
                        "if names look wrong, save it as UTF-8"});
  }
  return decode_text(text ? std::move(*text) : std::move(bytes), file);
}

std::string read_legacy_text(const std::filesystem::path& file, std::vector<Diagnostic>& warnings,
                             std::size_t limit) {
  return decode_legacy_text(read_bytes(file, limit), file, warnings);
}

}  // namespace notspot
