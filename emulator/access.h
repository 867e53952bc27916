// What a device's software meets before its packets reach the link.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "base/text/units.h"

namespace notspot {

// Outages set it, and each kind of software acts it out in its own way.
struct Access {
  enum class State {
    open,
    no_route,
    unreachable,  // The first hop says so.
    portal,       // The first hop answers in everyone's name.
    gone,         // The machine has been switched off.
  };

  State state = State::open;
  std::size_t renumbered = 0;  // How often the device has been given another address.
  std::size_t answered = 0;    // How many packets or connections the first hop has answered.
  Duration round_trip{};       // To the first hop.
  std::function<void()> changed;
  // For what the first hop answers, and so never reaches the link: a real program's packets, and
  // the connections of simulated software.
  std::function<void(std::span<const std::uint8_t> packet, bool outgoing)> overheard;
  std::function<void(std::uint16_t port)> dialled;
  std::function<void()> stopped;  // For each of those packets that the program sent.

  void enter(State next) {
    state = next;
    if (changed) changed();
  }
  void renumber() {
    ++renumbered;
    if (changed) changed();
  }
};

}  // namespace notspot
