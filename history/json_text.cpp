#include "history/json_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/text/pasted_text.h"
#include "base/text/text.h"

namespace notspot {
namespace {

constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t most_members = 1000;
constexpr std::string_view line_hint =
    R"(each line is one event, such as {"t": 12.5, "device": "truck", "event": "link-down"})";

// Takes the parser's tokens. Whatever is nested in a member is written back as compact JSON.
class MemberReader {
 public:
  MemberReader(std::string_view line, const Location& where) : line_{line}, where_{where} {}

  std::vector<Field> take() { return std::move(members_); }

  bool null() { return token("null"); }
  bool boolean(bool value) { return token(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return token(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return token(std::to_string(value)); }
  bool number_float(double, const std::string& written) { return token(written); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }

  bool string(const std::string& text) {
    token("");
    if (depth_ == 1)
      members_.back() = Field::text(members_.back().name, text);
    else
      append_json_string(members_.back().value, text);
    return true;
  }

  bool key(const std::string& name) {
    if (depth_ > 1) {
      string(name);
      members_.back().value += ':';
      return true;
    }
    if (members_.size() == most_members)
      throw InputError{where_, fmt::format("an event has at most {} fields", most_members)};
    if (std::ranges::find(members_, name, &Field::name) != members_.end())
      throw InputError{where_, "the field '" + printable(name) + "' is given twice"};
    members_.push_back(Field::json(name, ""));
    return true;
  }

  bool start_object(std::size_t) { return depth_ == 0 ? descend() : token("{") && descend(); }
  bool start_array(std::size_t) { return token("[") && descend(); }
  bool end_object() { return ascend('}'); }
  bool end_array() { return ascend(']'); }

  bool parse_error(std::size_t bytes_read, const std::string&, const std::exception&) {
    Location place = where_;
    place.column = static_cast<int>(count_characters(line_.substr(0, bytes_read)));
    if (!trimmed(line_).starts_with('{')) refuse_as_no_object();
    if (bytes_read > line_.size())
      throw InputError{place, "the line ends inside its JSON", std::string{line_hint}};
    const std::string_view rest = line_.substr(bytes_read - 1);
    if (rest.starts_with("NaN") || rest.starts_with("Infinity"))
      throw InputError{place, "JSON has no NaN or Infinity", "write it in quotes"};
    throw InputError{place, "this is not valid JSON", hint_for_pasted_text(line_, 0, line_hint)};
  }

 private:
  [[noreturn]] void refuse_as_no_object() const {
    if (trimmed(line_).starts_with('['))
      throw InputError{where_, "this line is not a JSON object, but a list",
                       "write one event a line, as jq -c '.[]' does"};
    throw InputError{where_, "this line is not a JSON object",
                     hint_for_pasted_text(line_, 0, line_hint)};
  }

  bool token(std::string_view text) {
    if (depth_ == 0) refuse_as_no_object();
    std::string& value = members_.back().value;
    if (!value.empty() && value.back() != '[' && value.back() != '{' && value.back() != ':')
      value += ',';
    value += text;
    return true;
  }

  bool descend() {
    if (++depth_ > deepest_nesting)
      throw InputError{where_, fmt::format("a field nests at most {} deep", deepest_nesting)};
    return true;
  }

  bool ascend(char bracket) {
    if (--depth_ > 0) members_.back().value += bracket;
    return true;
  }

  std::string_view line_;
  const Location& where_;
  std::vector<Field> members_;
  std::size_t depth_ = 0;
};

// A JSON number as its significant digits and a power of ten: 1.50 is "15e-1".
std::string canonical_number(std::string_view written) {
  const std::size_t e = std::min(written.find_first_of("eE"), written.size());
  std::int64_t power = 0;
  if (e < written.size()) {
    const std::string_view exponent = written.substr(written[e + 1] == '+' ? e + 2 : e + 1);
    int given = 0;
    if (std::from_chars(exponent.data(), exponent.data() + exponent.size(), given).ec !=
        std::errc{})
      return std::string{written};
    power = given;
  }
  std::string digits;
  bool fraction = false;
  for (const char c : written.substr(0, e)) {
    if (c == '-') continue;
    if (fraction) --power;
    if (c == '.')
      fraction = true;
    else if (c != '0' || !digits.empty())
      digits += c;
  }
  for (; digits.ends_with('0'); ++power) digits.pop_back();
  if (digits.empty()) return "0";
  return fmt::format("{}{}e{}", written.starts_with('-') ? "-" : "", digits, power);
}

// Takes the parser's tokens, and writes numbers in one way and members in the order of their keys.
class CanonicalWriter {
 public:
  std::string take() { return std::move(open_.front().at(0)); }

  bool null() { return token("null"); }
  bool boolean(bool value) { return token(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return token(canonical_number(std::to_string(value))); }
  bool number_unsigned(std::uint64_t value) {
    return token(canonical_number(std::to_string(value)));
  }
  bool number_float(double, const std::string& written) { return token(canonical_number(written)); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }

  bool string(const std::string& text) {
    std::string quoted;
    append_json_string(quoted, text);
    return token(quoted);
  }

  bool key(const std::string& name) {
    string(name);
    open_.back().back() += ':';
    return true;
  }

  bool start_object(std::size_t) { return descend(); }
  bool start_array(std::size_t) { return descend(); }
  bool end_object() {
    std::ranges::sort(open_.back());
    return ascend("{", "}");
  }
  bool end_array() { return ascend("[", "]"); }
  static bool parse_error(std::size_t, const std::string&, const std::exception&) { return false; }

 private:
  bool token(const std::string& text) {
    std::vector<std::string>& items = open_.back();
    if (items.empty() || !items.back().ends_with(':')) items.emplace_back();
    items.back() += text;
    return true;
  }

  bool descend() {
    open_.emplace_back();
    return open_.size() <= deepest_nesting + 1;
  }

  bool ascend(const char* opening, const char* closing) {
    const std::string whole = opening + joined(open_.back(), ",") + closing;
    open_.pop_back();
    return token(whole);
  }

  std::vector<std::vector<std::string>> open_ = {{}};  // The items so far, at each depth.
};

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(text, is_plain)) {
    out += nlohmann::json(valid_utf8(text)).dump();
    return;
  }
  out += '"';
  out += text;
  out += '"';
}

std::vector<Field> parse_json_members(std::string_view line, const Location& where) {
  MemberReader reader{line, where};
  nlohmann::json::sax_parse(line, &reader);
  return reader.take();
}

bool same_value(std::string_view a, std::string_view b) {
  return a == b || canonical_value(a) == canonical_value(b);
}

std::string canonical_value(std::string_view value) {
  // The parser takes a NUL for the end of its input.
  CanonicalWriter writer;
  if (value.find('\0') == std::string_view::npos && nlohmann::json::sax_parse(value, &writer))
    return writer.take();
  return fmt::format("'{}", value);
}

}  // namespace notspot
