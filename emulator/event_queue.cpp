#include "emulator/event_queue.h"

#include <ns3/event-impl.h>
#include <ns3/object-factory.h>
#include <ns3/scheduler.h>
#include <ns3/simulator.h>

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "emulator/clock.h"

namespace notspot {
namespace {

ns3::EventImpl* latest_event = nullptr;

class EventQueue : public ns3::Scheduler {
 public:
  static ns3::TypeId GetTypeId() {
    static const ns3::TypeId type =
        ns3::TypeId{"notspot::EventQueue"}.SetParent<Scheduler>().AddConstructor<EventQueue>();
    return type;
  }

  EventQueue() { installed = this; }

  static inline const EventQueue* installed = nullptr;

  void Insert(const Event& event) override {
    if (event.key.m_ts == now_ && (due_.empty() || is_later(event, due_.back())))
      return due_.push_back(event);
    heap_.push_back(event);
    std::ranges::push_heap(heap_, is_later);
  }

  bool IsEmpty() const override { return due_.empty() && heap_.empty(); }

  Event PeekNext() const override { return is_due_next() ? due_.front() : heap_.front(); }

  Event RemoveNext() override {
    const Event next = PeekNext();
    if (is_due_next()) {
      due_.pop_front();
    } else {
      std::ranges::pop_heap(heap_, is_later);
      heap_.pop_back();
    }
    now_ = next.key.m_ts;
    latest_event = next.impl;
    return next;
  }

  // Rare, since models cancel their events and leave them here.
  void Remove(const Event& event) override {
    const auto is_it = [&](const Event& other) { return other.key.m_uid == event.key.m_uid; };
    std::erase_if(due_, is_it);
    if (std::erase_if(heap_, is_it) > 0) std::ranges::make_heap(heap_, is_later);
  }

 private:
  static constexpr auto is_later = [](const Event& a, const Event& b) { return b.key < a.key; };

  bool is_due_next() const {
    return !due_.empty() && (heap_.empty() || is_later(heap_.front(), due_.front()));
  }

  std::uint64_t now_ = 0;
  std::deque<Event> due_;  // Many are for the present moment, and come in order.
  std::vector<Event> heap_;
};

}  // namespace

void install_event_queue() {
  ns3::ObjectFactory factory;
  factory.SetTypeId(EventQueue::GetTypeId());
  ns3::Simulator::SetScheduler(factory);
}

Duration next_event_due() {
  const EventQueue& queue = *EventQueue::installed;
  if (queue.IsEmpty()) return Duration::max();
  const ns3::Time due = ns3::TimeStep(queue.PeekNext().key.m_ts) - ns3::Simulator::Now();
  return simulated_now() +
         std::chrono::ceil<Duration>(std::chrono::nanoseconds{due.GetNanoSeconds()});
}

void run_events() try { ns3::Simulator::Run(); } catch (...) {
  if (ns3::EventImpl* event = std::exchange(latest_event, nullptr)) event->Unref();
  throw;
}

}  // namespace notspot
