#include "base/lists.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;

const KeyTable<AppSettings> reconnect_keys{
    "reconnect",
    {{"min", "the first pause before connecting again", shapes::duration,
      [](AppSettings& app, const YamlEntry& e) {
        app.reconnect_min = read_duration(e, 10ms);
        app.reconnect_max = std::max(app.reconnect_max, app.reconnect_min);
      }},
     {"max", "the longest pause", shapes::duration, [](AppSettings& app, const YamlEntry& e) {
        app.reconnect_max = read_duration(e, app.reconnect_min);
      }}}};

const KeyTable<AppSettings> transaction_keys{
    "transactions",
    {{"steps", "the steps in each, or 0 for no transactions", shapes::whole<0, 1000>,
      [](AppSettings& app, const YamlEntry& e) {
        app.transaction_steps = static_cast<int>(read_integer(e));
      }},
     {"pace", "the time from step to step", shapes::duration,
      [](AppSettings& app, const YamlEntry& e) { app.transaction_pace = read_duration(e, 1ms); }}}};

std::optional<Duration> read_period(const YamlEntry& entry) {
  if (entry.value.text == "off") return std::nullopt;
  return read_duration(entry, 1ms);
}

const ValueShape off_shape{[](Schema& schema) { describe_words(schema, {"off"}); }};
const ValueShape period_shape = shapes::either<shapes::duration, off_shape>;

const KeyTable<AppSettings> app_keys{
    "app",
    {{"sample", "the time between readings", shapes::duration,
      [](AppSettings& app, const YamlEntry& e) { app.sample = read_duration(e, 1ms); }},
     {"cache", "how many readings the device can hold", shapes::whole<1, 100'000'000>,
      [](AppSettings& app, const YamlEntry& e) { app.cache = read_integer(e); }},
     {"qos", "the MQTT quality of service, 0 or 1", shapes::whole<0, 1>,
      [](AppSettings& app, const YamlEntry& e) { app.qos = static_cast<int>(read_integer(e)); }},
     {"in-flight", "how many messages may await their acknowledgement", shapes::whole<1, 1000>,
      [](AppSettings& app, const YamlEntry& e) { app.in_flight = read_integer(e); }},
     {"keep-alive", "the MQTT keep-alive", shapes::duration,
      [](AppSettings& app, const YamlEntry& e) {
        app.keep_alive = read_duration(e, 1s);
        if (app.keep_alive % 1s != 0s || app.keep_alive > 65535s)
          reject(e, "MQTT counts the keep-alive in whole seconds, up to 65535");
      }},
     {"reconnect", "the back-off between attempts to connect", shapes::keys_of<reconnect_keys>,
      [](AppSettings& app, const YamlEntry& e) { read_keys(e.value, reconnect_keys, app); }},
     {"transactions", "the transactions that the device runs", shapes::keys_of<transaction_keys>,
      [](AppSettings& app, const YamlEntry& e) { read_keys(e.value, transaction_keys, app); }},
     {"commands", "the time between the back end's commands to a device, or off", period_shape,
      [](AppSettings& app, const YamlEntry& e) { app.command_every = read_period(e); }},
     {"settings", "the time between its changes to a device's setting, or off", period_shape,
      [](AppSettings& app, const YamlEntry& e) { app.setting_every = read_period(e); }},
     {"broker-capacity", "how many messages a second the broker can take",
      shapes::number<1, 1'000'000'000>,
      [](AppSettings& app, const YamlEntry& e) { app.broker_capacity = read_number(e); }},
     {"real-broker", "the device whose programs include the MQTT broker to use", shapes::text,
      [](AppSettings&, const YamlEntry&) { /* read_app knows the devices. */ }},
     {"faults", "the defects to switch on", shapes::one_or_more<shapes::fault>,
      [](AppSettings& app, const YamlEntry& e) {
        // read_placed_faults knows the steps.
        for (const YamlEntry& fault : read_one_or_more(e))
          if (fault.value.kind != YamlNode::Kind::map)
            app.faults.push_back({read_name(fault), fault.value.where});
      }}}};

DeviceId read_real_broker(const YamlEntry& entry, const std::vector<Device>& devices) {
  const std::vector<std::string> names = mapped(devices, &Device::name);
  const DeviceId id = read_one_of(entry, names);
  if (devices[id].deployment.programs.empty())
    reject(entry, names[id] + " runs no programs", "give it one that listens on port 1883");
  return id;
}

}  // namespace

const ValueShape shapes::app = keys_of<app_keys>;

AppSettings read_app(const YamlEntry& entry, const std::vector<Device>& devices) {
  AppSettings app;
  read_keys(entry.value, app_keys, app);
  for (const YamlEntry& key : entry.value.entries) {
    if (key.key != "real-broker") continue;
    app.real_broker = read_real_broker(key, devices);
    if (app.broker_capacity)
      reject(key, "a real broker has a capacity of its own", "remove 'broker-capacity'");
  }
  return app;
}

}  // namespace notspot
