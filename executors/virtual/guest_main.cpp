#include "executors/virtual/guest_main.h"

#include <cstdlib>
#include <filesystem>

#include "emulator/emulate.h"
#include "emulator/programs/preflight.h"
#include "executors/virtual/guest_system.h"
#include "executors/virtual/guest_trial.h"

namespace notspot {
namespace {

bool asked_whether_guest = false;

// A system call is dear here, so readings go in batches.
class GuestReports {
 public:
  void add(const Event& event) {
    append_message(held_, event_message(event));
    const bool routine = event.kind == events::produced || event.kind == events::stored;
    if (!routine || held_.size() > 4096) flush();
  }

  void end_with(const GuestMessage& last) {
    append_message(held_, last);
    flush();
  }

 private:
  void flush() {
    if (!to_.write_all(held_)) _exit(1);
    held_.clear();
  }

  Descriptor to_ = open_host_descriptor(guest_reports);
  std::string held_;
};

void carry_out(const GuestMessage& orders, GuestReports& reports) {
  become_harness(orders.at("identity"));
  if (!orders.contains("trial")) return try_sandbox();

  const Descriptor folder = open_host_folder(guest_run_folder, true);
  const Descriptor files =
      orders.at("files") ? open_host_folder(guest_files_folder, false) : Descriptor{};
  clearenv();
  for (const auto& [name, value] : orders.at("environment").items())
    setenv(name.c_str(), value.get_ref<const std::string&>().c_str(), 1);
  const GuestTrial given = trial_in(orders.at("trial"));
  const EventSink report = [&](const Event& event) { reports.add(event); };
  emulate(given.scenario, given.zones, given.trial,
          {.seed = given.seed,
           .folder = folder.path(),
           .pcap = orders.at("pcap"),
           .files = files ? files.path() + "/." : "",
           .virtual_time = true,
           .aside = report},
          report);
}

GuestMessage outcome_of_orders(GuestReports& reports) {
  try {
    const Descriptor from = open_host_descriptor(guest_orders);
    carry_out(MessageReader{from}.next().value(), reports);
    return GuestMessage::object();
  } catch (const InputError& error) {
    return {{"error", error.diagnostic().message}};
  } catch (const std::system_error& error) {
    GuestMessage report{{"error", error.what()}};
    if (std::string_view{error.what()}.starts_with("cannot write /proc/self/fd/"))
      report["unwritten"] = error.code().value();
    return report;
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

}  // namespace

void serve_if_guest() {
  asked_whether_guest = true;
  if (getpid() != 1 || !std::getenv(guest_mark)) return;
  mount_guest_system();
  dup2(open_host_descriptor(guest_console).get(), STDERR_FILENO);
  GuestReports reports;
  reports.end_with(outcome_of_orders(reports));
  _exit(0);
}

bool may_serve_as_guest() { return asked_whether_guest; }

}  // namespace notspot
