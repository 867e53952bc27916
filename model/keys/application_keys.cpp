#include <fmt/core.h>

#include <algorithm>

#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

const KeyTable<ApplicationSpec> application_keys{
    "an application",
    {{"type", "the name of its ns3::TypeId", shapes::text,
      [](ApplicationSpec& a, const YamlEntry& e) {
        a.type = {read_name(e), e.value.where};
      },
      true},
     {"attributes", "values for its ns-3 attributes", shapes::named<shapes::text>,
      [](ApplicationSpec& a, const YamlEntry& e) {
        for (const YamlEntry& attribute : read_named(e))
          a.attributes.push_back({attribute.key, {read_text(attribute), attribute.value.where}});
      }}},
    "type"};

}  // namespace

const ValueShape shapes::application = keys_of<application_keys>;

std::vector<ApplicationSpec> read_applications(const YamlEntry& entry) {
  std::vector<ApplicationSpec> applications;
  for (const YamlEntry& item : read_one_or_more(entry))
    read_keys(item.value, application_keys, applications.emplace_back());
  if (applications.empty())
    reject(entry, "'applications' names none", "leave it out for a device that runs nothing");
  return applications;
}

bool has_applications(const Scenario& scenario) {
  return std::ranges::any_of(scenario.devices,
                             [](const Device& device) { return !device.applications.empty(); });
}

void check_applications(const Scenario& scenario, const YamlNode& root) {
  const auto device = std::ranges::find_if(
      scenario.devices, [](const Device& candidate) { return !candidate.applications.empty(); });
  if (device == scenario.devices.end()) return;
  if (has_programs(scenario)) {
    throw InputError{device->applications.front().type.where,
                     "'applications' do not go with real programs", "remove one of the two"};
  }
  if (const YamlNode* app = root.find("app")) {
    throw InputError{app->where,
                     "'app' sets up the built-in software, which 'applications' replace",
                     "remove 'app'; an application's settings are its 'attributes'"};
  }
}

}  // namespace notspot
