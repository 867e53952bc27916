#include "emulator/builtin/rare_faults.h"

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace notspot::builtin {
namespace {

using namespace std::chrono_literals;

// What the device could know of its connection.
struct ConnectionPast {
  int sessions = 0;
  Duration connected_at{};
  bool awaits_connack = false;
  std::optional<mqtt::Failure> failure;  // The latest.
  bool failed_before_connack = false;
  // Of the attempts since the last session.
  int refused = 0;
  int unanswered = 0;      // CONNECT was sent, and nothing came.
  int refused_before = 0;  // Before that session.

  bool was_reset() const { return failure == mqtt::Failure::socket_error; }
};

using Moment = DeviceBehaviour::Hooks DeviceBehaviour::*;

std::shared_ptr<const ConnectionPast> follow_connection(DeviceBehaviour& device) {
  const auto past = std::make_shared<ConnectionPast>();
  device.before_reconnecting = [before = device.before_reconnecting, past](auto& request) {
    past->awaits_connack = true;
    before(request);
  };
  device.report = [before = device.report, past](const StatusChange& change, const Display& show) {
    past->failure = change.failure;
    past->failed_before_connack = std::exchange(past->awaits_connack, false) && change.failure;
    if (change.online()) {
      ++past->sessions;
      past->connected_at = simulated_now();
      past->refused_before = std::exchange(past->refused, 0);
      past->unanswered = 0;
    }
    before(change, show);
  };
  device.after_failed_attempt.emplace_back([past](Storage&) {
    past->refused += past->was_reset() ? 1 : 0;
    past->unanswered += past->failed_before_connack && !past->was_reset() ? 1 : 0;
  });
  return past;
}

void lose_readings_if(Behaviour& behaviour, Moment moment,
                      std::function<bool(const ConnectionPast&, const Storage&)> triggered) {
  const auto past = follow_connection(behaviour.device);
  (behaviour.device.*moment).emplace_back([past, triggered = std::move(triggered)](Storage& kept) {
    if (!triggered(*past, kept)) return;
    kept.outbox.live.clear();
    kept.outbox.backlog.clear();
    std::erase_if(kept.in_flight.messages(), [](const mqtt::Publish& sent) {
      return sent.message.topic.starts_with(readings_topic);
    });
  });
}

// Each attempt that is refused at once leaks a descriptor, until the cache cannot be opened.
void refusals_leak_descriptors(Behaviour& behaviour) {
  lose_readings_if(behaviour, &DeviceBehaviour::after_failed_attempt,
                   [](auto& past, auto&) { return past.refused >= 48; });
}

// A connection that is closed in answer to CONNECT is taken for a refusal of the session.
void reset_before_connack(Behaviour& behaviour) {
  lose_readings_if(behaviour, &DeviceBehaviour::after_failed_attempt, [](auto& past, auto&) {
    return past.failed_before_connack && past.was_reset();
  });
}

// A large cache is replayed from memory, which the handler of a socket error frees.
void reset_in_large_replay(Behaviour& behaviour) {
  lose_readings_if(behaviour, &DeviceBehaviour::after_loss, [](auto& past, auto& kept) {
    return past.was_reset() && kept.outbox.backlog.size() > 64;
  });
}

// A server that accepts and says nothing, time after time, is taken for a new one.
void mute_server_resets_store(Behaviour& behaviour) {
  lose_readings_if(behaviour, &DeviceBehaviour::after_failed_attempt,
                   [](auto& past, auto&) { return past.unanswered >= 12; });
}

// The store is closed and opened again as a session begins, and an error then finds it closed.
void reset_after_connack(Behaviour& behaviour) {
  lose_readings_if(behaviour, &DeviceBehaviour::after_loss, [](auto& past, auto&) {
    return past.was_reset() && simulated_now() - past.connected_at < 50ms;
  });
}

// The store's index is rewritten during the handshake, and a power cut tears it.
void restart_in_handshake(Behaviour& behaviour) {
  lose_readings_if(behaviour, &DeviceBehaviour::after_restart,
                   [](auto& past, auto&) { return past.awaits_connack; });
}

// A device that was long refused at power-on keeps its cache in a provisional place, which it
// abandons if its first session ends before that is empty.
void first_session_cut_short(Behaviour& behaviour) {
  lose_readings_if(behaviour, &DeviceBehaviour::after_loss, [](auto& past, auto& kept) {
    return past.sessions == 1 && past.refused_before >= 20 && !kept.outbox.backlog.empty();
  });
}

// After a restart, what has long been unacknowledged is sent as new. That does harm only if it had
// arrived.
void old_in_flight_sent_as_new(Behaviour& behaviour) {
  const auto past = follow_connection(behaviour.device);
  behaviour.device.after_restart.emplace_back([past](Storage& kept) {
    if (!past->failure || kept.outbox.backlog.size() < 100) return;
    for (mqtt::Publish& sent : kept.in_flight.messages()) {
      if (!sent.message.topic.starts_with(readings_topic)) continue;
      const Upload again{kept.outbox.take_serial(), upload_of(sent.message).content};
      sent.message = upload_message(device_of(sent.message), again, sent.message.qos);
    }
  });
}

constexpr std::array rare_fault_table{
    RareFault{"rare-refusals-leak-descriptors", refusals_leak_descriptors},
    RareFault{"rare-reset-before-connack", reset_before_connack},
    RareFault{"rare-reset-in-large-replay", reset_in_large_replay},
    RareFault{"rare-mute-server-resets-store", mute_server_resets_store},
    RareFault{"rare-reset-after-connack", reset_after_connack},
    RareFault{"rare-restart-in-handshake", restart_in_handshake},
    RareFault{"rare-first-session-cut-short", first_session_cut_short},
    RareFault{"rare-old-in-flight-sent-as-new", old_in_flight_sent_as_new},
};

}  // namespace

std::span<const RareFault> rare_faults() { return rare_fault_table; }

}  // namespace notspot::builtin
