#include "emulator/applications/factory.h"

#include <fmt/core.h>
#include <ns3/application.h>
#include <ns3/inet-socket-address.h>
#include <ns3/object-factory.h>
#include <ns3/string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <exception>
#include <optional>
#include <system_error>

#include "base/text/text.h"
#include "emulator/network.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

using Attribute = ns3::TypeId::AttributeInformation;

bool is_application(const ns3::TypeId& type) {
  return type.IsChildOf(ns3::Application::GetTypeId()) && type.HasConstructor();
}

ns3::TypeId type_named(const Located<std::string>& name) {
  if (ns3::TypeId type;
      ns3::TypeId::LookupByNameFailSafe(name.value, &type) && is_application(type))
    return type;
  std::vector<std::string> known;
  for (std::uint16_t i = 0; i < ns3::TypeId::GetRegisteredN(); ++i)
    if (const ns3::TypeId type = ns3::TypeId::GetRegistered(i); is_application(type))
      known.push_back(type.GetName());
  const std::optional<std::string> meant = nearest(name.value, known);
  throw InputError{name.where, fmt::format("this program has no ns-3 application '{}'", name.value),
                   meant ? fmt::format("did you mean '{}'?", *meant)
                         : "run the scenario with the program that it is linked into; its TypeId "
                           "needs SetParent, AddConstructor and NS_OBJECT_ENSURE_REGISTERED"};
}

Attribute attribute_named(const ns3::TypeId& type, const std::string& name, const Location& where) {
  if (Attribute attribute; type.LookupAttributeByName(name, &attribute)) {
    if (attribute.flags & ns3::TypeId::ATTR_CONSTRUCT) return attribute;
    throw InputError{where, fmt::format("the attribute '{}' cannot be set", name)};
  }
  std::vector<std::string> known;
  for (ns3::TypeId owner = type; owner != ns3::Object::GetTypeId(); owner = owner.GetParent())
    for (std::size_t i = 0; i < owner.GetAttributeN(); ++i)
      known.push_back(owner.GetAttribute(i).name);
  throw InputError{where, fmt::format("{} has no attribute '{}'", type.GetName(), name),
                   suggestion(name, known)};
}

template <class Value>
bool takes(const Attribute& attribute) {
  return attribute.checker->Check(Value{});
}

bool takes_address(const Attribute& attribute) {
  return takes<ns3::AddressValue>(attribute) || takes<ns3::Ipv4AddressValue>(attribute);
}

struct Endpoint {
  std::optional<DeviceId> device;  // None for "any".
  std::optional<std::uint16_t> port;
};

// "cloud", "cloud:1883" or "any:1883". Only the network knows the numbers.
Endpoint endpoint_in(const Located<std::string>& text, const Attribute& attribute,
                     const Scenario& scenario) {
  std::vector<std::string> names;
  names.reserve(scenario.devices.size() + 1);
  for (const Device& device : scenario.devices) names.push_back(device.name);
  names.emplace_back("any");
  const auto part = [&](const std::string& value) {
    YamlEntry entry = option_entry(attribute.name, value);
    entry.value.where = text.where;
    return entry;
  };
  const bool may_have_port =
      takes<ns3::AddressValue>(attribute) && std::ranges::count(names, text.value) == 0;
  const std::size_t colon = may_have_port ? text.value.rfind(':') : std::string::npos;
  Endpoint endpoint;
  if (const std::size_t found = read_one_of(part(text.value.substr(0, colon)), names);
      found < scenario.devices.size())
    endpoint.device = found;
  if (colon != std::string::npos)
    endpoint.port = read_integer(part(text.value.substr(colon + 1)), 0, UINT16_MAX);
  return endpoint;
}

// ns-3 aborts on some values that it cannot read, so a child tries.
bool can_take(const Attribute& attribute, const std::string& value) {
  const pid_t child = fork();
  if (child < 0) throw std::system_error{errno, std::generic_category(), "cannot start a process"};
  if (child == 0) {
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    std::set_terminate([] { _exit(1); });
    _exit(attribute.checker->CreateValidValue(ns3::StringValue{value}) ? 0 : 1);
  }
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return status == 0;
}

void check_spec(const ApplicationSpec& spec, const Scenario& scenario) {
  const ns3::TypeId type = type_named(spec.type);
  for (const auto& [name, text] : spec.attributes) {
    const Attribute attribute = attribute_named(type, name, text.where);
    if (takes_address(attribute)) {
      endpoint_in(text, attribute, scenario);
    } else if (!can_take(attribute, text.value)) {
      const ns3::AttributeChecker& checker = *attribute.checker;
      throw InputError{text.where, fmt::format("'{}' cannot be '{}'", name, text.value),
                       "it takes " + (checker.HasUnderlyingTypeInformation()
                                          ? checker.GetUnderlyingTypeInformation()
                                          : checker.GetValueTypeName())};
    }
  }
}

}  // namespace

void check_application_types(const Scenario& scenario) {
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    const Device& device = scenario.devices[id];
    if (device.fleet && device.fleet->first != id) continue;
    for (const ApplicationSpec& spec : device.applications) check_spec(spec, scenario);
  }
}

ns3::Ptr<ns3::Application> make_application(const ApplicationSpec& spec, const Scenario& scenario,
                                            const Network& network) {
  ns3::ObjectFactory factory;
  factory.SetTypeId(type_named(spec.type));
  for (const auto& [name, text] : spec.attributes) {
    const Attribute attribute = attribute_named(factory.GetTypeId(), name, text.where);
    if (!takes_address(attribute)) {
      factory.Set(name, ns3::StringValue{text.value});
      continue;
    }
    const auto [device, port] = endpoint_in(text, attribute, scenario);
    const ns3::Ipv4Address address = device ? network.address(*device) : ns3::Ipv4Address::GetAny();
    if (port)
      factory.Set(name, ns3::AddressValue{ns3::InetSocketAddress{address, *port}});
    else if (takes<ns3::AddressValue>(attribute))
      factory.Set(name, ns3::AddressValue{address});
    else
      factory.Set(name, ns3::Ipv4AddressValue{address});
  }
  return factory.Create<ns3::Application>();
}

}  // namespace notspot
