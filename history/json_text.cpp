#include "history/json_text.h"

#include <fmt/core.h>

#include <algorithm>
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

bool is_whole_number(std::string_view text) {
  return text.find_first_not_of("-0123456789") == std::string_view::npos;
}

// Comparing parsed values recurses, so text that nests too deeply counts as no JSON.
nlohmann::json parse_value(std::string_view text) {
  bool too_deep = false;
  const auto watch_depth = [&too_deep](int depth, auto, const auto&) {
    too_deep = too_deep || static_cast<std::size_t>(depth) > deepest_nesting;
    return !too_deep;
  };
  nlohmann::json value = nlohmann::json::parse(text, watch_depth, false);
  if (too_deep) return nlohmann::json::value_t::discarded;
  return value;
}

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
  if (a == b) return true;
  // Long serial numbers would be rounded to the same double.
  if (is_whole_number(a) && is_whole_number(b)) return false;
  const nlohmann::json first = parse_value(a);
  return !first.is_discarded() && first == parse_value(b);
}

}  // namespace notspot
