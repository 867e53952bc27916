#include "cli/table_arguments.h"

#include <fmt/core.h>

#include "model/keys/table_keys.h"

namespace notspot {
namespace {

// "ROLE=VALUE" as the map that a key would have. Anything else stays a scalar.
YamlEntry role_entry(const std::string& option, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) return option_entry(option, text);
  const YamlEntry value{
      text.substr(0, equals), {option}, option_entry(option, text.substr(equals + 1)).value};
  return {option, {option}, {.kind = YamlNode::Kind::map, .entries = {value}, .where = {option}}};
}

}  // namespace

void TableArguments::declare(Arguments& arguments) {
  arguments.repeated_option("--column", "ROLE=NAME", columns_,
                            "Say which column of a table is the time, the state or another part");
  arguments.repeated_option("--unit", "UNIT", units_,
                            "The unit of a table's numbers, as ms or duration=min");
  arguments.repeated_option("--time-format", "FORMAT", time_formats_,
                            "How a table spells times, as m:ss, day-first or '%d/%m/%y %H:%M'");
  arguments.offer({"day-first", "month-first", "h:mm", "m:ss", "clock", "elapsed"});
  arguments.option("--device", "NAME", device_, "Read only this device's rows");
  arguments.repeated_option("--offline-when", "TEST", offline_when_,
                            "Which rows are offline, as 'RSRP < -110'");
}

TableOptions TableArguments::options() const {
  TableOptions options{.on_command_line = true};
  for (const std::string& text : columns_) {
    if (text.find('=') == std::string::npos) {
      throw InputError{{"--column"},
                       fmt::format("'{}' gives no role", text),
                       "write ROLE=NAME, such as time=Timestamp"};
    }
    read_table_columns(options, role_entry("--column", text));
  }
  for (const std::string& text : units_) read_table_unit(options, role_entry("--unit", text));
  for (const std::string& text : time_formats_)
    read_time_format(options, option_entry("--time-format", text));
  for (const std::string& text : offline_when_)
    read_offline_when(options, option_entry("--offline-when", text));
  if (device_) options.device = {read_name(option_entry("--device", *device_)), {"--device"}};
  return options;
}

}  // namespace notspot
