#include "emulator/builtin/placement.h"

#include <algorithm>
#include <memory>
#include <utility>

namespace notspot::builtin {
namespace {

// Decisions have state, so both sides must call the same copy.
template <class Decision>
void share_decision(Decision& decision) {
  decision = [one = std::make_shared<Decision>(std::move(decision))](auto&&... arguments) {
    return (*one)(std::forward<decltype(arguments)>(arguments)...);
  };
}

// Visits all but `report`, each with its counterpart in the other behaviour.
template <class Visit>
void for_each_decision(Behaviour& a, Behaviour& b, const Visit& visit) {
  visit(a.device.samples, b.device.samples);
  visit(a.device.enqueue, b.device.enqueue);
  visit(a.device.heap, b.device.heap);
  visit(a.device.window, b.device.window);
  visit(a.device.send_gap, b.device.send_gap);
  visit(a.device.before_reconnecting, b.device.before_reconnecting);
  visit(a.device.back_off, b.device.back_off);
  visit(a.broker.will_after, b.broker.will_after);
}

}  // namespace

Behaviour faulty_during(std::vector<Interval> times, Behaviour sound,
                        const std::function<void(Behaviour&)>& inject) {
  const auto acts = [all = std::make_shared<std::vector<Interval>>(std::move(times))] {
    const auto next = std::ranges::upper_bound(*all, simulated_now(), {}, &Interval::end);
    return next != all->end() && next->begin <= simulated_now();
  };
  Behaviour faulty;
  for_each_decision(sound, faulty, [](auto& own, auto& other) {
    share_decision(own);
    other = own;
  });
  // A faulty display goes by earlier changes, so it hears them all, and is heeded only at times.
  share_decision(sound.device.report);
  faulty.device.report = [acts, report = sound.device.report](const StatusChange& change,
                                                              const Display& show) {
    if (acts()) report(change, show);
  };
  inject(faulty);

  sound.device.report = [acts, report = sound.device.report, other = faulty.device.report](
                            const StatusChange& change, const Display& show) {
    other(change, show);
    if (!acts()) report(change, show);
  };
  for_each_decision(sound, faulty, [&](auto& own, auto& other) {
    own = [acts, usual = own, other](auto&&... arguments) {
      return (acts() ? other : usual)(std::forward<decltype(arguments)>(arguments)...);
    };
  });
  for (const auto moment : {&DeviceBehaviour::after_loss, &DeviceBehaviour::after_failed_attempt,
                            &DeviceBehaviour::before_replay, &DeviceBehaviour::after_new_setting,
                            &DeviceBehaviour::after_restart})
    for (const auto& hook : faulty.device.*moment)
      (sound.device.*moment).emplace_back([acts, hook](Storage& storage) {
        if (acts()) hook(storage);
      });
  return sound;
}

}  // namespace notspot::builtin
