#include "controller/workers/interruption.h"

namespace notspot {
namespace {

volatile std::sig_atomic_t stop_requested = 0;

int interruptions_alive = 0;

void request_stop(int /*signal*/) { stop_requested = 1; }

}  // namespace

Interruption::Interruption() {
  if (interruptions_alive++ == 0) stop_requested = 0;
  struct sigaction ours {};
  ours.sa_handler = request_stop;
  ours.sa_flags = SA_RESTART;
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction theirs {};
    sigaction(number, nullptr, &theirs);
    if (number == SIGHUP && theirs.sa_handler == SIG_IGN) continue;  // As under nohup.
    sigaction(number, &ours, nullptr);
    replaced_.emplace_back(number, theirs);
  }
}

Interruption::~Interruption() {
  --interruptions_alive;
  for (const auto& [number, action] : replaced_) sigaction(number, &action, nullptr);
}

bool Interruption::requested() const { return stop_requested != 0; }

}  // namespace notspot
