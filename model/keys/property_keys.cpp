#include "model/keys/property_keys.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "base/system/files.h"
#include "base/text/text.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/property.h"

namespace notspot {
namespace {

constexpr std::size_t most_properties = 200;
constexpr std::size_t most_fields = 100;
// RE2 takes time and memory for an expression before it finds it too large.
constexpr std::size_t longest_expression = 65'536;
constexpr std::uintmax_t largest_judge_file = std::uintmax_t{1} << 20;

// A size stands for its bytes, and a duration for its seconds.
double read_amount(const YamlEntry& entry) {
  const std::string text = read_text(entry);
  if (const auto number = parse_number(text)) return *number;
  if (const auto size = parse_size(text)) return static_cast<double>(*size);
  if (const auto duration = parse_duration(text)) return to_seconds(*duration);
  reject(entry, fmt::format("'{}' takes a number, a size or a duration", entry.key),
         "such as 10, 1MB or 500ms");
}

const KeyTable<FieldTest> field_test_keys{
    "a field's test",
    {{"over", "a number that it must exceed", shapes::text,
      [](FieldTest& t, const YamlEntry& e) { t.over = read_amount(e); }},
     {"under", "a number that it must stay below", shapes::text,
      [](FieldTest& t, const YamlEntry& e) { t.under = read_amount(e); }},
     {"match", "a regular expression to find in it", shapes::text,
      [](FieldTest& t, const YamlEntry& e) {
        if (e.value.text.size() > longest_expression)
          reject(e, fmt::format("this pattern is over the limit of {} bytes", longest_expression));
        t.matches = [pattern =
                         std::make_shared<const RE2>(read_expression(e))](std::string_view text) {
          return RE2::PartialMatch(valid_utf8(text), *pattern);
        };
      }}}};

void check_field_count(const YamlEntry& entry) {
  if (entry.value.entries.size() + entry.value.items.size() > most_fields)
    reject(entry, fmt::format("'{}' is over the limit of {} fields", entry.key, most_fields));
}

Selector read_selector(const YamlEntry& entry) {
  check_field_count(entry);
  if (entry.value.entries.empty())
    reject(entry, fmt::format("'{}' takes the fields of an event", entry.key),
           "such as {event: panic}");
  Selector selector{.text = "event", .where = entry.value.where};
  std::vector<std::string> conditions;
  for (const YamlEntry& field : read_named(entry)) {
    FieldTest& test = selector.tests.emplace_back(FieldTest{field.key});
    test.as_text = field.value.quoted;
    if (field.value.entries.empty())
      test.equals = read_text(field);
    else
      read_keys(field.value, field_test_keys, test);
    if (test.over && test.under && *test.over >= *test.under)
      reject(field, "no number is both over the one and under the other");
    if (field.key == "event" && test.equals)
      selector.text = fmt::format("'{}'", *test.equals);
    else if (test.equals)
      conditions.push_back(field.key + " " + *test.equals);
    for (const YamlEntry& part : field.value.entries)
      conditions.push_back(fmt::format(
          "{} {} {}", field.key, part.key == "match" ? "matching" : part.key, part.value.text));
  }
  if (!conditions.empty()) selector.text += " with " + joined(conditions, " and ");
  selector.text = printable(selector.text);
  return selector;
}

void read_subject(Property& property, const YamlEntry& entry) {
  property.subject = read_selector(entry);
}

const Choices<bool> link_states{{"online", false}, {"offline", true}};
const ValueShape selector_shape =
    shapes::named<shapes::either<shapes::text, shapes::keys_of<field_test_keys>>>;

const KeyTable<Property> property_keys{
    "a property",
    {{"never", "an event that must not happen", selector_shape, read_subject},
     {"eventually", "an event that must happen", selector_shape, read_subject},
     {"after", "an event that another must follow", selector_shape, read_subject},
     {"then", "the event that must follow", selector_shape,
      [](Property& p, const YamlEntry& e) { p.then = read_selector(e); }},
     {"same", "the fields in which the two must agree", shapes::list_of<shapes::text>,
      [](Property& p, const YamlEntry& e) {
        check_field_count(e);
        for (const YamlEntry& item : read_list(e)) p.same.push_back(read_name(item));
      }},
     {"within", "how soon it must follow", shapes::duration,
      [](Property& p, const YamlEntry& e) { p.within = read_duration(e); }},
     {"count", "the events to count", selector_shape, read_subject},
     {"sum", "the field to add up", shapes::text,
      [](Property& p, const YamlEntry& e) { p.summed = read_name(e); }},
     {"of", "the events that have that field", selector_shape, read_subject},
     {"per", "the length of the sliding window", shapes::duration,
      [](Property& p, const YamlEntry& e) { p.per = read_duration(e, Duration{1}); }},
     {"at-most", "the most that one device may reach", shapes::text,
      [](Property& p, const YamlEntry& e) {
        p.at_most = read_amount(e);
        if (p.at_most < 0) reject(e, "'at-most' cannot be below 0");
      }},
     {"while", "the state of the link in which events count", shapes::one_of<link_states>,
      [](Property& p, const YamlEntry& e) { p.while_offline = read_choice(e, link_states); }},
     {"judge", "a command that judges the history", shapes::list_of<shapes::text>,
      [](Property& p, const YamlEntry& e) { p.judge.words = read_command(e).run; }}}};

// The keys of one form. The first that it needs names it.
struct FormKeys {
  Property::Form form;
  std::vector<std::string> needed;
  std::vector<std::string> allowed;
};

const std::vector<FormKeys> property_forms{
    {Property::Form::never, {"never"}, {"while"}},
    {Property::Form::eventually, {"eventually"}, {"while"}},
    {Property::Form::after, {"after", "then"}, {"same", "within", "while"}},
    {Property::Form::count, {"count", "at-most"}, {"per", "while"}},
    {Property::Form::sum, {"sum", "of", "at-most"}, {"per", "while"}},
    {Property::Form::judge, {"judge"}, {}}};

Property::Form form_of(const YamlEntry& entry) {
  const auto form = std::ranges::find_if(
      property_forms, [&](const FormKeys& keys) { return entry.value.find(keys.needed[0]); });
  if (form == property_forms.end())
    reject(entry, fmt::format("the property '{}' does not say what must hold", entry.key),
           "give it one of never, eventually, after, count, sum and judge");
  for (const YamlEntry& key : entry.value.entries)
    if (std::ranges::count(form->needed, key.key) + std::ranges::count(form->allowed, key.key) == 0)
      throw InputError{key.where,
                       fmt::format("'{}' does not go with '{}'", key.key, form->needed[0]),
                       "a property says one thing: leave it out, or write another"};
  for (const std::string& key : form->needed)
    if (!entry.value.find(key))
      reject(entry, fmt::format("'{}' needs '{}' beside it", form->needed[0], key));
  return form->form;
}

std::string question_of(const Property& property, const YamlNode& keys) {
  const auto written = [&](const std::string& before, std::string_view key) {
    const YamlNode* value = keys.find(key);
    return value ? before + value->text : "";
  };
  const std::string subject = property.subject.text + written(" while ", "while");
  const std::string limit = written(" at most ", "at-most") + written(" per ", "per") + "?";
  switch (property.form) {
    case Property::Form::never: return "Is there never any " + subject + "?";
    case Property::Form::eventually: return "Is there ever any " + subject + "?";
    case Property::Form::after:
      return "Does " + property.then.text + " follow each " + subject +
             written(" within ", "within") + "?";
    case Property::Form::count: return "Is the count of " + subject + limit;
    case Property::Form::sum: return "Is the sum of " + property.summed + " in " + subject + limit;
    case Property::Form::judge: break;
  }
  return "Does '" + joined(property.judge.words, " ") + "' accept the history?";
}

// They are kept with the scenario's text, as traces are.
void attach_files(JudgeCommand& judge, ScenarioSource& source) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  judge.folder = fs::absolute(source.file, unknown).parent_path();
  for (const std::string& word : judge.words) {
    const fs::path name = fs::path{word}.lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..") continue;
    const fs::path file = judge.folder / name;
    if (!source.attached.contains(word) && fs::file_size(file, unknown) <= largest_judge_file)
      if (std::string text = read_bytes(file); !find_invalid_utf8(text))
        source.attached[word] = std::move(text);
    if (source.attached.contains(word)) judge.files[name] = source.attached[word];
  }
}

using Fleets = std::map<std::string, std::vector<std::string>>;

// A fleet's name stands for any of its members.
void admit_members(Selector& selector, const Fleets& fleets) {
  for (FieldTest& test : selector.tests) {
    const auto fleet = fleets.find(test.equals.value_or(""));
    if (fleet == fleets.end() ||
        !std::set<std::string>{"device", "source", "about", "to"}.contains(test.name))
      continue;
    std::set<std::string, std::less<>> names{fleet->second.begin(), fleet->second.end()};
    names.insert(fleet->first);
    test.matches = [names = std::move(names)](std::string_view name) {
      return names.contains(name);
    };
    test.equals.reset();
  }
}

Property with_fleets(Property property, const Fleets& fleets) {
  const FieldTest* device = property.subject.test_of("device");
  property.of_each_member = device && fleets.contains(device->equals.value_or(""));
  // Or one member could answer for another.
  if (property.of_each_member)
    std::erase_if(property.then.tests, [&](const FieldTest& test) {
      return test.name == "device" && test.equals == device->equals;
    });
  admit_members(property.subject, fleets);
  admit_members(property.then, fleets);
  if (property.form == Property::Form::eventually)
    for (const auto& [name, members] : fleets) property.fleets.push_back(members);
  return property;
}

const std::vector<std::string> optional_kind_names{events::optional_kinds.begin(),
                                                   events::optional_kinds.end()};

}  // namespace

const ValueShape shapes::property = keys_of<property_keys>;
const ValueShape shapes::logged_event = one_of<optional_kind_names>;

void read_properties(Scenario& scenario, const YamlEntry& entry) {
  if (read_named(entry).size() > most_properties)
    reject(entry, fmt::format("a scenario may have at most {} properties", most_properties));
  for (const YamlEntry& item : read_named(entry)) {
    if (check_named(item.key) || item.key == "checks" || item.key.empty() ||
        printable(item.key) != item.key)
      throw InputError{item.where,
                       fmt::format("a property cannot be called '{}'", printable(item.key)),
                       "give it a name that no check has, on one line"};
    Property property{.name = item.key};
    read_keys(item.value, property_keys, property);
    property.form = form_of(item);
    property.question = question_of(property, item.value);
    attach_files(property.judge, scenario.source);
    scenario.expect.named.insert(check_called(property.name));
    scenario.expect.properties.push_back(std::make_shared<const Property>(std::move(property)));
  }
}

void read_logged_events(Scenario& scenario, const YamlEntry& entry) {
  for (const YamlEntry& item : read_list(entry))
    scenario.logged_events.insert(optional_kind_names[read_one_of(item, optional_kind_names)]);
}

void complete_properties(Scenario& scenario) {
  Fleets fleets;
  for (const Device& device : scenario.devices)
    if (device.fleet) fleets[device.fleet->name].push_back(device.name);
  for (auto& property : scenario.expect.properties)
    property = std::make_shared<const Property>(with_fleets(*property, fleets));
  for (const std::string& kind : optional_kind_names)
    if (is_selected_kind(scenario.expect, kind)) scenario.logged_events.insert(kind);
}

}  // namespace notspot
