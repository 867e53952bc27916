#include "emulator/builtin/faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "emulator/builtin/behaviour.h"
#include "model/text.h"

namespace notspot {
namespace builtin {
namespace {

// The status is raised only from the idle loop, which a device with messages in flight never
// enters.
void outage_notice_missing(Behaviour& behaviour, const AppSettings&) {
  auto& shows = behaviour.device.shows_state;
  shows = [before = shows](bool online, std::size_t unacknowledged) {
    return (online || unacknowledged == 0) && before(online, unacknowledged);
  };
}

// "Connected" is a one-shot callback, which the automatic reconnect does not arm again.
void restore_notice_missing(Behaviour& behaviour, const AppSettings&) {
  auto& shows = behaviour.device.shows_state;
  shows = [before = shows, fired = false](bool online, std::size_t unacknowledged) mutable {
    return !(online && std::exchange(fired, true)) && before(online, unacknowledged);
  };
}

// Publishing while disconnected returns an error that nobody reads.
template <class Content>
void forget_while_offline(Behaviour& behaviour, const AppSettings&) {
  auto& enqueue = behaviour.device.enqueue;
  enqueue = [before = enqueue](Outbox& outbox, Upload upload, bool connected) {
    if (connected || !std::holds_alternative<Content>(upload.content))
      before(outbox, std::move(upload), connected);
  };
}

// The broker reaps a silent client without publishing its will.
void peers_not_told(Behaviour& behaviour, const AppSettings&) {
  behaviour.broker.publishes_will = [](mqtt::Loss why) {
    return why != mqtt::Loss::keep_alive_expired;
  };
}

// The back-off doubles with no ceiling.
void reconnect_too_slow(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.back_off = [](Duration doubled, Duration) { return doubled; };
}

// Each failed attempt queues the oldest pending reading again, as a new message.
void duplicates_grow_with_outage(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.after_failed_attempt = [](Outbox& outbox) {
    if (!outbox.backlog.empty())
      outbox.backlog.push_back({outbox.take_serial(), outbox.backlog.front().content});
  };
}

// The store is read back newest first.
void replay_out_of_order(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.before_replay = [](Outbox& outbox) {
    std::reverse(outbox.backlog.begin(), outbox.backlog.end());
  };
}

// Fresh readings join the end of the backlog, which drains at only twice the rate of sampling.
void backlog_starves_live(Behaviour& behaviour, const AppSettings& app) {
  auto& enqueue = behaviour.device.enqueue;
  enqueue = [before = enqueue](Outbox& outbox, Upload upload, bool connected) {
    before(outbox, std::move(upload), connected);
    if (!outbox.backlog.empty()) outbox.retire_live();
  };
  behaviour.device.send_gap = [gap = app.sample / 2](const Outbox& outbox) {
    return outbox.backlog.empty() ? Duration::zero() : gap;
  };
}

struct Fault {
  std::string_view name;
  void (*inject)(Behaviour&, const AppSettings&);
};

constexpr std::array faults{
    Fault{"outage-notice-missing", outage_notice_missing},
    Fault{"offline-data-not-cached", forget_while_offline<Reading>},
    Fault{"peers-not-told", peers_not_told},
    Fault{"partial-transaction", forget_while_offline<TransactionStep>},
    Fault{"restore-notice-missing", restore_notice_missing},
    Fault{"duplicates-grow-with-outage", duplicates_grow_with_outage},
    Fault{"replay-out-of-order", replay_out_of_order},
    Fault{"reconnect-too-slow", reconnect_too_slow},
    Fault{"backlog-starves-live", backlog_starves_live},
};

}  // namespace

Behaviour behaviour_of(const AppSettings& app) {
  check_fault_names(app);
  Behaviour behaviour;
  for (const Fault& fault : faults) {
    const auto names_it = [&](const Located<std::string>& name) {
      return name.value == fault.name;
    };
    if (std::any_of(app.faults.begin(), app.faults.end(), names_it)) fault.inject(behaviour, app);
  }
  return behaviour;
}

}  // namespace builtin

std::vector<std::string> fault_names() {
  std::vector<std::string> names;
  names.reserve(builtin::faults.size());
  for (const builtin::Fault& fault : builtin::faults) names.emplace_back(fault.name);
  return names;
}

void check_fault_names(const AppSettings& app) {
  const std::vector<std::string> known = fault_names();
  for (const auto& [name, where] : app.faults)
    if (std::find(known.begin(), known.end(), name) == known.end())
      throw InputError{where, fmt::format("unknown fault '{}'", name), suggestion(name, known)};
}

}  // namespace notspot
