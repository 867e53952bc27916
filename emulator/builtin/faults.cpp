#include "emulator/builtin/faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text/text.h"
#include "emulator/builtin/behaviour.h"
#include "emulator/builtin/placement.h"
#include "emulator/builtin/rare_faults.h"

namespace notspot {
namespace builtin {
namespace {

using namespace std::chrono_literals;

// The status is raised only from the idle loop of a connection: never before the first one, and
// never with messages in flight.
void outage_notice_missing(Behaviour& behaviour, const AppSettings&) {
  auto& report = behaviour.device.report;
  report = [before = report, started = false](const StatusChange& change,
                                              const Display& show) mutable {
    started = started || change.online();
    if (change.online() || (started && change.unacknowledged == 0)) before(change, show);
  };
}

// A time-out is retried inside the transport, and surfaces only when the retries end.
void outage_notice_late(Behaviour& behaviour, const AppSettings&) {
  auto& report = behaviour.device.report;
  report = [before = report, held = false](const StatusChange& change,
                                           const Display& show) mutable {
    if (change.failure == mqtt::Failure::timeout) {
      held = true;
      return;
    }
    if (std::exchange(held, false)) before({mqtt::Failure::timeout}, show);
    before(change, show);
  };
}

// A reading counts as sent once the client has it, and only later ones are cached.
void blind_window_loss(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.after_loss.emplace_back([](Storage& storage) {
    storage.outbox.live.clear();
    std::erase_if(storage.in_flight.messages(), [](const mqtt::Publish& sent) {
      return sent.message.topic.starts_with(readings_topic);
    });
  });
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

// Cached readings have a lifetime that nobody was told of.
void cache_expires_silently(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.before_replay.emplace_back([](Storage& storage) {
    std::erase_if(storage.outbox.backlog,
                  [](const Upload& upload) { return simulated_now() - upload.made > 5min; });
  });
}

// Each publish takes a buffer, which only a connection frees. With the heap gone, nothing is kept.
void cache_grows_unbounded(Behaviour& behaviour, const AppSettings&) {
  constexpr std::size_t buffer = 1024;
  constexpr std::size_t heap = 420 * buffer;
  const auto taken = std::make_shared<std::size_t>(0);
  auto& enqueue = behaviour.device.enqueue;
  enqueue = [before = enqueue, taken](Outbox& outbox, Upload upload, bool connected) {
    if (!connected && *taken == heap) return;
    *taken = connected ? 0 : *taken + buffer;
    before(outbox, std::move(upload), connected);
  };
  behaviour.device.heap = [taken] { return *taken; };
  behaviour.device.after_restart.emplace_back([taken](Storage&) { *taken = 0; });
}

// The store was never flushed to flash.
void cache_lost_on_restart(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.after_restart.emplace_back([](Storage& storage) {
    storage.outbox = {.last_serial = storage.outbox.last_serial};
    storage.in_flight = {};
  });
}

// Connecting blocks the one loop, which also samples.
void sampling_stalls_offline(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.samples = [](bool connecting) { return !connecting; };
}

void change_will(Behaviour& behaviour, mqtt::Loss loss, std::optional<Duration> delay) {
  auto& after = behaviour.broker.will_after;
  after = [before = after, loss, delay](mqtt::Loss why) {
    return why == loss ? delay : before(why);
  };
}

// The broker reaps a silent client without publishing its will.
void peers_not_told(Behaviour& behaviour, const AppSettings&) {
  change_will(behaviour, mqtt::Loss::keep_alive_expired, std::nullopt);
}

// A session that is taken over is cleaned up in the background, after its successor has begun.
void presence_stuck_offline(Behaviour& behaviour, const AppSettings&) {
  change_will(behaviour, mqtt::Loss::taken_over, 5s);
}

// The device forgets that it has sent what is unacknowledged, and sends it as new.
void exactly_once_applied_twice(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.after_loss.emplace_back([](Storage& storage) {
    for (mqtt::Publish& sent : storage.in_flight.messages()) {
      if (sent.message.topic.starts_with(status_topic)) continue;
      const Upload again{storage.outbox.take_serial(), upload_of(sent.message).content};
      sent.message = upload_message(device_of(sent.message), again, sent.message.qos);
    }
  });
}

// "Connected" is a one-shot callback, which the automatic reconnect does not arm again.
void restore_notice_missing(Behaviour& behaviour, const AppSettings&) {
  const auto fired = std::make_shared<bool>(false);
  auto& report = behaviour.device.report;
  report = [before = report, fired](const StatusChange& change, const Display& show) {
    if (!change.online() || !std::exchange(*fired, true)) before(change, show);
  };
  behaviour.device.after_restart.emplace_back([fired](Storage&) { *fired = false; });
}

// A new setting rebuilds the store, so one that waited for the return empties the cache.
void cache_wiped_on_reconnect(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.after_new_setting.emplace_back(
      [](Storage& storage) { storage.outbox.backlog.clear(); });
}

// The queue's length is kept in one byte, and its overflow reads as "no room in flight" for ever.
void full_queue_never_drains(Behaviour& behaviour, const AppSettings&) {
  auto& window = behaviour.device.window;
  window = [before = window, stuck = false](const Outbox& outbox, std::size_t configured) mutable {
    stuck = stuck || outbox.readings() > UINT8_MAX;
    return stuck ? 0 : before(outbox, configured);
  };
}

// Readings made during the replay wait in a side list, which a loss of the connection throws away.
void second_outage_drops_queue(Behaviour& behaviour, const AppSettings&) {
  const auto side = std::make_shared<std::vector<Upload>>();
  auto& enqueue = behaviour.device.enqueue;
  enqueue = [before = enqueue, side](Outbox& outbox, Upload upload, bool connected) {
    if (!connected || !upload.is_reading()) return before(outbox, std::move(upload), connected);
    side->push_back(std::move(upload));
    if (!outbox.backlog.empty()) return;
    for (Upload& waiting : std::exchange(*side, {})) before(outbox, std::move(waiting), true);
  };
  behaviour.device.after_loss.emplace_back([side](Storage&) { side->clear(); });
}

// The automatic reconnect starts a clean session, and subscribes to nothing.
void subscription_not_restored(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.before_reconnecting = [](mqtt::SessionRequest& request) {
    request = {.clean = true};
  };
}

// Each failed attempt queues the oldest pending reading again, as a new message.
void duplicates_grow_with_outage(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.after_failed_attempt.emplace_back([](Storage& storage) {
    Outbox& outbox = storage.outbox;
    if (outbox.backlog.empty()) return;
    outbox.backlog.push_back(outbox.backlog.front());
    outbox.backlog.back().serial = outbox.take_serial();
  });
}

// The device trusts its session, and does not fetch the setting again.
void missed_state_not_resynced(Behaviour& behaviour, const AppSettings&) {
  auto& amend = behaviour.device.before_reconnecting;
  amend = [before = amend](mqtt::SessionRequest& request) {
    before(request);
    std::erase_if(request.subscriptions, [](const mqtt::Subscription& wanted) {
      return wanted.filter.starts_with(settings_topic);
    });
  };
}

// The store is read back newest first.
void replay_out_of_order(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.before_replay.emplace_back(
      [](Storage& storage) { std::ranges::reverse(storage.outbox.backlog); });
}

// Later steps name their transaction by an id that comes with the answer to the first. Those queued
// before that answer keep a placeholder.
void offline_transaction_id_unresolved(Behaviour& behaviour, const AppSettings&) {
  auto& enqueue = behaviour.device.enqueue;
  enqueue = [before = enqueue, begun_offline = false](Outbox& outbox, Upload upload,
                                                      bool connected) mutable {
    if (auto* step = std::get_if<TransactionStep>(&upload.content)) {
      if (step->n == 1) begun_offline = !connected;
      if (step->n > 1 && begun_offline && !connected) step->transaction = 0;
    }
    before(outbox, std::move(upload), connected);
  };
}

// The back-off doubles with no ceiling.
void reconnect_too_slow(Behaviour& behaviour, const AppSettings&) {
  behaviour.device.back_off = [](Duration doubled, Duration) { return doubled; };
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

// The whole cache is flushed at once, and every device retries at the same moments.
void restore_burst_overload(Behaviour& behaviour, const AppSettings&) {
  auto& window = behaviour.device.window;
  window = [before = window](const Outbox& outbox, std::size_t) { return before(outbox, 5000); };
  behaviour.device.jitter = 0;
}

struct Fault {
  std::string_view name;
  void (*inject)(Behaviour&, const AppSettings&);
};

constexpr std::array faults{
    Fault{"outage-notice-missing", outage_notice_missing},
    Fault{"outage-notice-late", outage_notice_late},
    Fault{"blind-window-loss", blind_window_loss},
    Fault{"offline-data-not-cached", forget_while_offline<Reading>},
    Fault{"cache-expires-silently", cache_expires_silently},
    Fault{"cache-grows-unbounded", cache_grows_unbounded},
    Fault{"cache-lost-on-restart", cache_lost_on_restart},
    Fault{"sampling-stalls-offline", sampling_stalls_offline},
    Fault{"peers-not-told", peers_not_told},
    Fault{"presence-stuck-offline", presence_stuck_offline},
    Fault{"partial-transaction", forget_while_offline<TransactionStep>},
    Fault{"exactly-once-applied-twice", exactly_once_applied_twice},
    Fault{"restore-notice-missing", restore_notice_missing},
    Fault{"cache-wiped-on-reconnect", cache_wiped_on_reconnect},
    Fault{"full-queue-never-drains", full_queue_never_drains},
    Fault{"second-outage-drops-queue", second_outage_drops_queue},
    Fault{"subscription-not-restored", subscription_not_restored},
    Fault{"duplicates-grow-with-outage", duplicates_grow_with_outage},
    Fault{"missed-state-not-resynced", missed_state_not_resynced},
    Fault{"replay-out-of-order", replay_out_of_order},
    Fault{"offline-transaction-id-unresolved", offline_transaction_id_unresolved},
    Fault{"reconnect-too-slow", reconnect_too_slow},
    Fault{"backlog-starves-live", backlog_starves_live},
    Fault{"restore-burst-overload", restore_burst_overload},
};

}  // namespace

Behaviour behaviour_of(const AppSettings& app, const ActingTimes& placed) {
  check_fault_names(app);
  Behaviour behaviour;
  for (const Fault& fault : faults) {
    const auto names_it = [&](const Located<std::string>& name) {
      return name.value == fault.name;
    };
    if (std::any_of(app.faults.begin(), app.faults.end(), names_it))
      fault.inject(behaviour, app);
    else if (const auto times = placed.find(std::string{fault.name}); times != placed.end())
      behaviour = faulty_during(times->second, std::move(behaviour),
                                [&](Behaviour& faulty) { fault.inject(faulty, app); });
  }
  for (const RareFault& fault : rare_faults())
    if (std::ranges::count(app.faults, fault.name, &Located<std::string>::value) > 0)
      fault.inject(behaviour);
  return behaviour;
}

}  // namespace builtin

// Those cannot be placed.
static bool is_rare_fault(const AppSettings& app, const std::string& name) {
  return std::ranges::count(builtin::rare_faults(), name, &builtin::RareFault::name) > 0 &&
         std::ranges::count(app.faults, name, &Located<std::string>::value) > 0;
}

std::vector<std::string> fault_names() {
  std::vector<std::string> names;
  names.reserve(builtin::faults.size());
  for (const builtin::Fault& fault : builtin::faults) names.emplace_back(fault.name);
  return names;
}

void check_fault_names(const AppSettings& app) {
  const std::vector<std::string> known = fault_names();
  for (const PlacedFault& fault : faults_of(app)) {
    const auto& [name, where] = fault.name;
    if (std::ranges::count(known, name) == 0 && !is_rare_fault(app, name))
      throw InputError{where, fmt::format("unknown fault '{}'", name), suggestion(name, known)};
    if (app.real_broker && (name == "peers-not-told" || name == "presence-stuck-offline")) {
      throw InputError{where, fmt::format("'{}' is a defect of the built-in broker", name),
                       "remove it, or 'real-broker'"};
    }
  }
}

}  // namespace notspot
