#include "emulator/builtin/remote_control.h"

#include "emulator/builtin/wire_format.h"

namespace notspot::builtin {

RemoteControl::RemoteControl(std::string device, const AppSettings& settings, BackEnd& back_end,
                             Recorder recorder)
    : device_{std::move(device)},
      settings_{settings},
      back_end_{back_end},
      recorder_{std::move(recorder)} {}

void RemoteControl::start(Seed seed) {
  Random random{seed};
  const auto phase = [&](Duration period) {
    return from_seconds(to_seconds(period) * random.uniform());
  };
  if (settings_.command_every)
    commanding_.start(phase(*settings_.command_every), [this] { command(); });
  if (settings_.setting_every)
    changing_.start(phase(*settings_.setting_every), [this] { change_setting(); });
}

void RemoteControl::command() {
  commanding_.start(*settings_.command_every, [this] { command(); });
  recorder_.record(events::command_sent,
                   {Field::text("to", device_), Field::text("id", std::to_string(++commands_))});
  back_end_.send_to(device_, command_message(device_, commands_));
}

void RemoteControl::change_setting() {
  changing_.start(*settings_.setting_every, [this] { change_setting(); });
  recorder_.record(events::setting_changed,
                   {Field::text("to", device_), Field::text("name", setting_name),
                    Field::integer("value", ++setting_)});
  back_end_.send_to(device_, setting_message(device_, setting_));
}

}  // namespace notspot::builtin
