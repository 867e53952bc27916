// The part of the back end that sends one device its commands and settings.
#pragma once

#include <string>

#include "base/random.h"
#include "emulator/builtin/back_end.h"
#include "model/app_settings.h"

namespace notspot::builtin {

class RemoteControl {
 public:
  RemoteControl(std::string device, const AppSettings& settings, BackEnd& back_end,
                Recorder recorder);

  void start(Seed seed);

 private:
  void command();
  void change_setting();

  std::string device_;
  const AppSettings& settings_;
  BackEnd& back_end_;
  Recorder recorder_;
  std::int64_t commands_ = 0;
  std::int64_t setting_ = 0;
  Timer commanding_;
  Timer changing_;
};

}  // namespace notspot::builtin
