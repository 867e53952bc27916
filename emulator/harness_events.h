// What the software under test may not put in a history, since it could change what is judged.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "history/event.h"
#include "history/network_events.h"
#include "history/program_events.h"
#include "model/property.h"

namespace notspot {

inline bool is_harness_event(std::string_view kind) {
  constexpr std::array kinds{events::step,
                             events::wait,
                             events::link_down,
                             events::link_up,
                             events::radio,
                             events::end,
                             events::real_time,
                             events::virtual_time,
                             events::unreachable,
                             events::program_ready,
                             events::program_late,
                             events::program_exited,
                             events::program_started,
                             events::program_stopped,
                             events::program_unfinished,
                             events::line_dropped,
                             events::harness_failed,
                             events::logged,
                             events::radio_energy,
                             events::link_flow,
                             events::program_crashed};
  return std::ranges::count(kinds, kind) + std::ranges::count(events::of_the_network, kind) > 0;
}

inline bool is_harness_field(std::string_view name) {
  return name == "t" || name == "device" || name == "event" || name == events::collected_field ||
         name == events::shutdown_field || name == events::start_up_field;
}

}  // namespace notspot
