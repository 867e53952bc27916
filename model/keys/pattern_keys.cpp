#include <fmt/core.h>
#include <re2/re2.h>

#include "base/lists.h"
#include "base/text/text.h"
#include "model/group_template.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

const Choices<Stream> streams{{to_string(Stream::out), Stream::out},
                              {to_string(Stream::err), Stream::err},
                              {to_string(Stream::log), Stream::log}};

const KeyTable<EventPattern> pattern_keys{
    "a pattern",
    {{"match", "a regular expression, whose named groups become fields", shapes::text,
      [](EventPattern& p, const YamlEntry& e) { p.match = read_expression(e); }, true},
     {"event", "the kind of event, such as stored", shapes::text,
      [](EventPattern& p, const YamlEntry& e) { p.event = read_name(e); }, true},
     {"from", "the only output to search", shapes::one_of<streams>,
      [](EventPattern& p, const YamlEntry& e) { p.from = read_choice(e, streams); }}}};

// Every key that the table does not have is a field of the event.
EventPattern read_pattern(const YamlEntry& entry) {
  YamlNode own = entry.value;
  std::vector<YamlEntry> fields;
  std::erase_if(own.entries, [&](const YamlEntry& candidate) {
    for (const Key<EventPattern>& key : pattern_keys.keys)
      if (key.name == candidate.key) return false;
    fields.push_back(candidate);
    return true;
  });
  EventPattern pattern;
  read_keys(own, pattern_keys, pattern);

  const RE2 expression{pattern.match};
  for (const YamlEntry& field : fields) {
    if (field.key == "t" || field.key == "device")
      reject(field, fmt::format("notspot itself fills in '{}'", field.key), "remove it");
    const std::string value = read_text(field);
    fill_in_groups(value, [&](const std::string& group) {
      if (!expression.NamedCapturingGroups().contains(group)) {
        reject(field, fmt::format("the pattern has no group named '{}'", group),
               fmt::format("name one, as in (?P<{}>...)", group));
      }
      return group;
    });
    pattern.fields.emplace_back(field.key, value);
  }
  return pattern;
}

}  // namespace

const ValueShape shapes::pattern{[](Schema& schema) {
  describe_keys(schema, keys_in(pattern_keys), {});
  allow_other_keys(schema, text);
}};

std::string read_expression(const YamlEntry& entry) {
  std::string text = read_text(entry);
  if (const RE2 expression{text, RE2::Quiet}; !expression.ok()) {
    reject(entry, fmt::format("this is no regular expression: {}", expression.error()),
           "the syntax is RE2's: name a group as (?P<id>...); there is no look-around");
  }
  return text;
}

std::vector<EventPattern> read_patterns(const YamlEntry& entry) {
  return mapped(read_one_or_more(entry), read_pattern);
}

}  // namespace notspot
