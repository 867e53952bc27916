#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/keys/field_keys.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

constexpr std::size_t most_devices = 2000;

const Choices<LinkKind> link_kinds{{"plain", LinkKind::plain},
                                   {"wifi", LinkKind::wifi},
                                   {"lte", LinkKind::lte},
                                   {"lr-wpan", LinkKind::lr_wpan}};

Duration read_idle_time(const YamlEntry& entry) {
  return read_duration(entry, std::chrono::seconds{1});
}

const KeyTable<NatSettings> nat_keys{
    "a NAT",
    {{"idle", "how long it remembers a quiet flow", shapes::duration,
      [](NatSettings& nat, const YamlEntry& e) {
        nat.tcp_idle = nat.udp_idle = read_idle_time(e);
      }},
     {"tcp", "how long it remembers a quiet TCP connection", shapes::duration,
      [](NatSettings& nat, const YamlEntry& e) { nat.tcp_idle = read_idle_time(e); }},
     {"udp", "how long it remembers a quiet flow of UDP or of pings", shapes::duration,
      [](NatSettings& nat, const YamlEntry& e) { nat.udp_idle = read_idle_time(e); }}},
    "idle"};

const KeyTable<Link> link_keys{
    "a link",
    {{"kind", "the kind of link", shapes::link_kind,
      [](Link& link, const YamlEntry& e) { link.kind = read_link_kind(e); }},
     {"rate", "the data rate, such as 1Mbps", shapes::bandwidth,
      [](Link& link, const YamlEntry& e) { link.rate = read_bandwidth(e); }},
     {"delay", "the delay one way, such as 40ms", shapes::duration,
      [](Link& link, const YamlEntry& e) { link.delay = read_duration(e); }},
     {"trace", "a recording of a real link to replay", shapes::trace, read_trace},
     {"nat", "a NAT at its far end, with its idle timeout", shapes::keys_of<nat_keys>,
      [](Link& link, const YamlEntry& e) { read_keys(e.value, nat_keys, link.nat.emplace()); }},
     {"access-point", "where the Wi-Fi access point stands", shapes::position,
      [](Link& link, const YamlEntry& e) {
        if (link.kind != LinkKind::wifi)
          reject(e, "only a Wi-Fi link has an access point", "add 'kind: wifi'");
        link.access_point = read_position(e);
      }},
     {"mast", "where the LTE mast stands", shapes::position,
      [](Link& link, const YamlEntry& e) {
        if (link.kind != LinkKind::lte) reject(e, "only an LTE link has a mast", "add 'kind: lte'");
        link.access_point = read_position(e);
      }},
     {"border-router", "where the 802.15.4 border router stands", shapes::position,
      [](Link& link, const YamlEntry& e) {
        if (link.kind != LinkKind::lr_wpan)
          reject(e, "only an 802.15.4 link has a border router", "add 'kind: lr-wpan'");
        link.access_point = read_position(e);
      }}},
    "kind"};

const KeyTable<Device> device_keys{
    "a device",
    {{"link", "how it reaches the network", shapes::keys_of<link_keys>,
      [](Device& device, const YamlEntry& e) {
        read_keys(e.value, link_keys, device.link.emplace(Link{.where = e.value.where}));
      }},
     {"outage", "the outage probability of those of its steps that have none", shapes::probability,
      [](Device& device, const YamlEntry& e) { device.outage = read_probability(e); }},
     {"at", "where it starts", shapes::position,
      [](Device& device, const YamlEntry& e) { device.at = read_position(e); }},
     {"route", "a recorded way that it follows throughout", shapes::route,
      [](Device& device, const YamlEntry& e) { device.route = read_route(e, device.at); }},
     {"count", "how many such devices there are", shapes::whole<1, most_devices>,
      [](Device& device, const YamlEntry& e) {
        const auto count = static_cast<std::size_t>(read_integer(e));
        if (!device.link)
          reject(e, "only a device with a link can be a fleet", "add 'link: plain'");
        device.fleet = Fleet{.name = device.name, .count = count};
      }},
     {"spread", "how long after the first of them the last one enters a zone", shapes::duration,
      [](Device& device, const YamlEntry& e) {
        if (!device.fleet) reject(e, "only a fleet can be spread out", "add 'count:'");
        device.fleet->spread = read_duration(e);
      }},
     {"programs", "the real programs that it runs", shapes::one_or_more<shapes::program>,
      [](Device& device, const YamlEntry& e) { device.deployment.programs = read_programs(e); }},
     {"applications", "the ns-3 applications that it runs",
      shapes::one_or_more<shapes::application>,
      [](Device& device, const YamlEntry& e) { device.applications = read_applications(e); }},
     {"collect", "a command that prints, at the end, what was stored", shapes::collector,
      [](Device& device, const YamlEntry& e) { device.deployment.collect = read_collectors(e); }},
     {"hostnames", "more names by which programs reach it", shapes::list_of<shapes::text>,
      [](Device& device, const YamlEntry& e) { device.deployment.hostnames = read_hostnames(e); }},
     {"env", "environment variables for all that it runs", shapes::named<shapes::text>,
      [](Device& device, const YamlEntry& e) { read_env(e, device.deployment.environment); }},
     {"pass-env", "variables to pass on to all that it runs, whose values are never saved",
      shapes::list_of<shapes::text>, [](Device& device, const YamlEntry& e) {
        read_pass_env(e, device.deployment.environment);
      }}}};

void add_members(std::vector<Device>& devices, Device device) {
  const std::size_t count = device.fleet ? device.fleet->count : 1;
  if (count == 1) {
    device.fleet.reset();
    return devices.push_back(std::move(device));
  }
  device.fleet->first = devices.size();
  for (std::size_t n = 1; n <= count; ++n)
    devices.emplace_back(device).name = fmt::format("{}-{}", device.name, n);
}

void refuse_namesakes(const std::vector<Device>& devices, const std::vector<YamlEntry>& named) {
  std::set<std::string_view> declared;
  for (const YamlEntry& entry : named) declared.insert(entry.key);
  for (const Device& device : devices) {
    if (!device.fleet || !declared.contains(device.name)) continue;
    throw InputError{device.where,
                     fmt::format("the fleet '{}' has a member '{}', which is another device's name",
                                 device.fleet->name, device.name),
                     "rename one of the two"};
  }
}

// Links need something at their far end.
void add_back_end(std::vector<Device>& devices) {
  const auto any = [&](auto test) { return std::any_of(devices.begin(), devices.end(), test); };
  if (any([](const Device& device) { return !device.link; })) return;
  std::string name = "cloud";
  for (int n = 2; any([&](const Device& device) { return device.name == name; }); ++n)
    name = fmt::format("cloud-{}", n);
  devices.push_back({.name = name});
}

}  // namespace

const ValueShape shapes::link_kind = one_of<link_kinds>;
const ValueShape shapes::device = keys_of<device_keys>;

LinkKind read_link_kind(const YamlEntry& entry) { return read_choice(entry, link_kinds); }

std::vector<Device> default_devices() {
  std::vector<Device> devices{{.name = "device", .link = Link{}}};
  add_back_end(devices);
  return devices;
}

std::vector<Device> read_devices(const YamlEntry& entry) {
  const std::vector<YamlEntry>& named = read_named(entry);
  if (named.empty()) return default_devices();
  std::vector<Device> devices;
  for (const YamlEntry& item : named) {
    Device device{.name = item.key, .where = item.where};
    read_keys(item.value, device_keys, device);
    add_members(devices, std::move(device));
    if (devices.size() > most_devices)
      reject(entry, fmt::format("the devices are over the limit of {}", most_devices));
  }
  refuse_namesakes(devices, named);
  add_back_end(devices);
  return devices;
}

}  // namespace notspot
