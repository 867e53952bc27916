// What the value of a key looks like. The JSON Schema for editors is made of these.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "model/keys/values.h"

namespace notspot {

using Schema = nlohmann::ordered_json;

// A shape may admit what the reader goes on to refuse, such as the name of no step.
struct ValueShape {
  void (*describe)(Schema& schema);
  void (*check)(const YamlEntry& entry) = nullptr;  // Runs before the key is read.
};

Schema schema_of(const ValueShape& shape);

void describe_range(Schema& schema, std::string_view type, std::int64_t least, std::int64_t most);
// Text that matches `pattern`. The examples are what an editor offers.
void describe_pattern(Schema& schema, const std::string& pattern,
                      const std::vector<std::string>& examples);
void describe_words(Schema& schema, const std::vector<std::string>& words);
// A list of `item`, or one alone, which is a map only if `lone_map` allows it.
void describe_list(Schema& schema, const ValueShape& item, bool lone_map);
void describe_named(Schema& schema, const ValueShape& value);
// For a map that also takes keys of the user's own.
void allow_other_keys(Schema& schema, const ValueShape& value);
// For a map that needs at least one of `keys`.
void require_any_key(Schema& schema, const std::vector<std::string>& keys);
void describe_either(Schema& schema, std::initializer_list<ValueShape> alternatives);
// One of the schema's own definitions, for names that only a later folder knows.
void describe_reference(Schema& schema, std::string_view definition);

namespace shapes {

extern const ValueShape anything;
extern const ValueShape text;
extern const ValueShape none;
extern const ValueShape on_off;
extern const ValueShape probability;
extern const ValueShape duration;
extern const ValueShape bandwidth;
extern const ValueShape size;
extern const ValueShape position;

// These two also hold the value to their range.
template <std::int64_t least, std::int64_t most>
inline constexpr ValueShape whole{
    [](Schema& schema) { describe_range(schema, "integer", least, most); },
    [](const YamlEntry& entry) { read_integer(entry, least, most); }};
template <std::int64_t least, std::int64_t most>
inline constexpr ValueShape number{
    [](Schema& schema) { describe_range(schema, "number", least, most); },
    [](const YamlEntry& entry) { read_number(entry, least, most); }};

// Takes Choices, or a list of names.
template <const auto& choices>
inline constexpr ValueShape one_of{
    [](Schema& schema) { describe_words(schema, names_of(choices)); }};

// For read_list, read_one_or_more and read_named.
template <const ValueShape& item>
inline constexpr ValueShape list_of{[](Schema& schema) { describe_list(schema, item, false); }};
template <const ValueShape& item>
inline constexpr ValueShape one_or_more{[](Schema& schema) { describe_list(schema, item, true); }};
template <const ValueShape& value>
inline constexpr ValueShape named{[](Schema& schema) { describe_named(schema, value); }};

template <const ValueShape&... alternatives>
inline constexpr ValueShape either{
    [](Schema& schema) { describe_either(schema, {alternatives...}); }};

}  // namespace shapes
}  // namespace notspot
