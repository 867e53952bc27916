#include "model/keys/shapes.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "model/keys/key_table.h"

namespace notspot {
namespace {

// "the data rate" becomes "The data rate."
std::string as_sentence(std::string_view help) {
  std::string sentence{help};
  if (sentence[0] >= 'a' && sentence[0] <= 'z') sentence[0] += 'A' - 'a';
  return sentence.ends_with('?') ? sentence : sentence + ".";
}

std::string with_unit(std::string_view units) {
  return R"(([0-9]+\.?[0-9]*|\.[0-9]+) *()" + std::string{units} + ")";
}

// Editors word their messages best for one flat list.
void add_alternative(Schema& schema, Schema alternative) {
  if (alternative.size() > 1 || !alternative.contains("anyOf"))
    return schema["anyOf"].push_back(std::move(alternative));
  for (Schema& inner : alternative["anyOf"]) schema["anyOf"].push_back(std::move(inner));
}

bool is_map(const Schema& schema) { return schema.contains("properties"); }

}  // namespace

Schema schema_of(const ValueShape& shape) {
  Schema schema = Schema::object();
  shape.describe(schema);
  return schema;
}

void describe_range(Schema& schema, std::string_view type, std::int64_t least, std::int64_t most) {
  schema = {{"type", type}, {"minimum", least}, {"maximum", most}};
}

void describe_pattern(Schema& schema, const std::string& pattern,
                      const std::vector<std::string>& examples) {
  schema = {{"type", "string"},
            {"pattern", pattern},
            {"patternErrorMessage", "Write it like " + joined(examples, " or ") + "."},
            {"examples", examples}};
}

void describe_words(Schema& schema, const std::vector<std::string>& words) {
  schema = {{"enum", words}};
  // That is how a YAML 1.1 parser hands it to a validator.
  if (std::ranges::count(words, "off") > 0) schema["enum"].push_back(false);
}

void describe_list(Schema& schema, const ValueShape& item, bool lone_map) {
  const Schema each = schema_of(item);
  add_alternative(schema, {{"type", {"array", "null"}}, {"items", each}});
  Schema lone;
  add_alternative(lone, each);
  for (Schema& alternative : lone["anyOf"])
    if (lone_map || !is_map(alternative)) add_alternative(schema, std::move(alternative));
}

void describe_named(Schema& schema, const ValueShape& value) {
  schema = {{"type", {"object", "null"}}, {"additionalProperties", schema_of(value)}};
}

void allow_other_keys(Schema& schema, const ValueShape& value) {
  schema["additionalProperties"] = schema_of(value);
}

void require_any_key(Schema& schema, const std::vector<std::string>& keys) {
  schema["type"] = "object";
  for (const std::string& key : keys)
    schema["anyOf"].push_back({{"required", Schema::array({key})}});
}

void describe_either(Schema& schema, std::initializer_list<ValueShape> alternatives) {
  for (const ValueShape& alternative : alternatives)
    add_alternative(schema, schema_of(alternative));
}

void describe_reference(Schema& schema, std::string_view definition) {
  schema = {{"$ref", "#/definitions/" + std::string{definition}}};
}

void describe_keys(Schema& schema, const std::vector<KeyInfo>& keys, std::string_view shorthand) {
  Schema map{{"type", {"object", "null"}},
             {"properties", Schema::object()},
             {"additionalProperties", false}};
  for (const KeyInfo& key : keys) {
    Schema& property = map["properties"][std::string{key.name}];
    property["description"] = as_sentence(key.help);
    property.update(schema_of(key.shape));
    if (key.name == shorthand) {
      property["x-shorthand"] = true;
      add_alternative(schema, schema_of(key.shape));
    }
    if (!key.required) continue;
    map["required"].push_back(key.name);
    map["type"] = "object";
  }
  if (shorthand.empty())
    schema = std::move(map);
  else
    add_alternative(schema, std::move(map));
}

namespace shapes {

const ValueShape anything{[](Schema& schema) { schema = Schema::object(); }};

// To notspot, 007 and true are text.
const ValueShape text{[](Schema& schema) { schema = {{"type", {"string", "number", "boolean"}}}; }};

const ValueShape none{[](Schema& schema) { describe_words(schema, {"none"}); }};

const ValueShape on_off{[](Schema& schema) {
  schema = {{"enum", {true, false, "on", "off", "yes", "no"}}};
}};

const ValueShape probability{[](Schema& schema) {
  describe_pattern(schema, R"(^(100(\.0*)?|[0-9]{1,2}(\.[0-9]*)?|\.[0-9]+) *%$)", {"50%"});
  schema.update({{"type", {"number", "string"}}, {"minimum", 0}, {"maximum", 1}});
}};

const ValueShape duration{[](Schema& schema) {
  describe_pattern(schema, "^(" + with_unit("d|h|min|s|ms") + " *)+$", {"500ms", "30s", "2min"});
}};

const ValueShape bandwidth{[](Schema& schema) {
  describe_pattern(schema, "^" + with_unit("[kKMG]?bps") + "$", {"250kbps", "1Mbps"});
}};

const ValueShape size{[](Schema& schema) {
  describe_pattern(schema, "^" + with_unit("[kKMG]?B|[KMG]iB") + "$", {"64kB", "1MiB"});
}};

const ValueShape position{[](Schema& schema) {
  schema = {{"type", "array"}, {"items", {{"type", "number"}}}, {"minItems", 2}, {"maxItems", 3}};
}};

}  // namespace shapes
}  // namespace notspot
