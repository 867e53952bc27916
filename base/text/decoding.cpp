#include "base/text/decoding.h"

#include <fmt/core.h>
#include <iconv.h>
#include <re2/re2.h>
#include <unicode/ucnv.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdint>
#include <optional>
#include <stdexcept>

#include "base/text/spellings.h"
#include "base/text/text.h"

namespace notspot {
namespace {

constexpr std::string_view byte_order_mark = "\ufeff";

// Not ICU's converters, which lack some encodings that XML may declare, such as ISO-8859-16.
std::optional<std::string> recoded(std::string bytes, const std::string& from,
                                   const std::string& to = "UTF-8") {
  if (from == to) return bytes;
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string result(bytes.size() * 4, '\0');
  char* in = bytes.data();
  char* out = result.data();
  std::size_t left = bytes.size(), room = result.size();
  iconv(converter, &in, &left, &out, &room);
  iconv_close(converter);
  if (left > 0) return std::nullopt;
  result.resize(result.size() - room);
  return result;
}

// The form of Unicode that the first bytes show. Without a mark, UTF-16 shows in a zero half.
std::optional<std::string> unicode_form_of(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const std::string start{bytes.substr(0, 5)};
  if (const char* marked = ucnv_detectUnicodeSignature(
          start.c_str(), static_cast<std::int32_t>(start.size()), nullptr, &status))
    return marked;
  if (start.size() < 2 || (start[0] == 0) == (start[1] == 0)) return std::nullopt;
  return start[0] == 0 ? "UTF-16BE" : "UTF-16LE";
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& file) {
  const std::string form = unicode_form_of(bytes).value_or("UTF-8");
  std::optional<std::string> decoded = recoded(std::move(bytes), form);
  if (!decoded)
    throw InputError{
        {file}, "the file looks like " + form + ", but is damaged", "save it as UTF-8"};
  std::string text = std::move(*decoded);
  std::size_t kept = 0;
  std::size_t at = 0;
  while (text.compare(at, byte_order_mark.size(), byte_order_mark) == 0)
    at += byte_order_mark.size();
  for (; at < text.size(); ++at)
    if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
  text.resize(kept);

  if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
    throw InputError{locate(text, zero, file), "the file is not text: it holds a zero byte"};
  if (const std::optional<std::size_t> bad = find_invalid_utf8(text)) {
    throw InputError{locate(text, *bad, file),
                     fmt::format("the byte 0x{:02X} is not UTF-8", text[*bad] & 0xff),
                     "the file may be in an older encoding such as Windows-1252; save it as UTF-8"};
  }
  return text;
}

// ICU's detector is of no use here: it takes short Windows-1252 tables for other encodings.
std::string decode_legacy_text(std::string bytes, const std::string& file,
                               std::vector<Diagnostic>& warnings) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw InputError{{file},
                     "the file is a workbook or an archive, not text",
                     "save the sheet as CSV, or unpack the archive"};
  }
  // Files that declare an older encoding are often UTF-8 all the same, and then that is right.
  const std::optional<std::size_t> bad = find_invalid_utf8(bytes);
  if (!bad || unicode_form_of(bytes)) return decode_text(std::move(bytes), file);

  static const RE2 declaration{R"(^\s*<\?xml[^>]*encoding\s*=\s*["']([-\w]+))", RE2::Latin1};
  std::string encoding;
  const bool declared =
      RE2::PartialMatch(bytes, declaration, &encoding) && !lower_case(encoding).starts_with("utf");
  if (!declared || lower_case(encoding) == "iso-8859-1") encoding = "WINDOWS-1252";
  std::string text = decode_text(recoded(bytes, encoding).value_or(bytes), file);
  if (!declared) {
    warnings.push_back({locate(bytes, *bad, file),
                        "the file is not UTF-8, so it was read as Windows-1252",
                        "if names look wrong, save it as UTF-8"});
  }
  return text;
}

std::string read_legacy_text(const std::filesystem::path& file, std::vector<Diagnostic>& warnings,
                             std::size_t limit) {
  return decode_legacy_text(read_bytes(file, limit), file, warnings);
}

std::string encoded_like(const std::string& original, std::string text) {
  const std::string form = unicode_form_of(original).value_or("UTF-8");
  const std::string old = recoded(original, form).value_or("");
  if (const std::size_t end = old.find_first_of("\r\n"); end != old.npos && old[end] == '\r')
    boost::replace_all(text, "\n", old[end + 1] == '\n' ? "\r\n" : "\r");
  if (old.starts_with(byte_order_mark)) text.insert(0, byte_order_mark);
  if (auto bytes = recoded(std::move(text), "UTF-8", form)) return std::move(*bytes);
  throw std::runtime_error{"the text cannot be saved as " + form};
}

}  // namespace notspot
