#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/console.h"
#include "controller/batch/study_reader.h"
#include "controller/packs.h"
#include "emulator/builtin/faults.h"
#include "model/keys/sections.h"

namespace notspot {
namespace {

Schema schema_document(const std::string& title, const ValueShape& shape) {
  Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
  schema.update(schema_of(shape));
  std::vector<std::string> packs;
  for (const auto& [name, text] : shipped_packs()) packs.push_back(name);
  describe_words(schema["definitions"]["pack"], packs);
  describe_words(schema["definitions"]["fault"], fault_names());
  return schema;
}

Schema scenario_schema() {
  Schema schema = schema_document("A notspot scenario", shapes::scenario);
  schema["if"]["required"] = {"ttcn3"};
  schema["else"]["required"] = schema["required"];
  schema.erase("required");
  // Only a scenario with properties has other checks than the built-in ones.
  Schema& plain = schema["allOf"].emplace_back();
  plain["if"]["required"] = {"properties"};
  plain["else"]["properties"]["checks"] = schema["properties"]["checks"];
  plain["else"]["properties"]["checks"].update(schema_of(shapes::list_of<shapes::built_in_check>));
  return schema;
}

// The keys under `map` that hold plain values, by paths such as "app.sample".
void add_setting_paths(const Schema& map, const std::string& prefix, Schema& paths) {
  for (const Schema& alternative : map.value("anyOf", Schema::array()))
    add_setting_paths(alternative, prefix, paths);
  if (!map.contains("properties")) return;
  for (const auto& [name, value] : map["properties"].items()) {
    if (value.dump().find("\"additionalProperties\"") == std::string::npos)
      paths[prefix + name] = value;
    else
      add_setting_paths(value, prefix + name + ".", paths);
  }
}

Schema study_schema() {
  Schema schema = schema_document("A notspot study", shapes::study);
  Schema settings;
  add_setting_paths(schema_of(shapes::scenario), "", settings);
  for (const char* own : {"strategy", "algorithm", "budget", "suite"})
    settings[own] = schema["properties"][own];
  schema["properties"]["set"]["properties"] = settings;
  for (const auto& [path, value] : settings.items()) {
    schema["properties"]["sweep"]["properties"][path] = {
        {"description", value["description"]},
        {"anyOf",
         {{{"type", "array"}, {"items", value}},
          {{"type", "object"}, {"additionalProperties", value}},
          value}}};
  }
  return schema;
}

class SchemaCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.flag("--study", study_, "That of a study, not of a scenario");
    arguments.flag("--json", json_, "Print one JSON document, as it does in any case");
  }

  ExitStatus run() override {
    print_json(study_ ? study_schema() : scenario_schema());
    return ExitStatus::fine;
  }

 private:
  bool study_ = false;
  bool json_ = false;
};

}  // namespace

CommandInfo schema_command() {
  return {"schema", "Print a JSON Schema of scenarios, for completion in editors",
          std::make_unique<SchemaCommand>()};
}

}  // namespace notspot
