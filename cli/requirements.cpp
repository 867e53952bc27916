#include "cli/requirements.h"

#include <unistd.h>

#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <system_error>

#include "base/system/files.h"
#include "base/system/scratch_folder.h"
#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "cli/console.h"
#include "controller/batch/slurm.h"
#include "emulator/first_trial.h"
#include "emulator/programs/fast_clock.h"
#include "emulator/programs/preflight.h"
#include "executors/ttcn3/titan_build.h"
#include "executors/virtual/guest.h"
#include "history/judgement.h"
#include "model/scenario_reader.h"
#include "report/process_graph.h"

namespace notspot {
namespace {

// Throws where the need is not met.
using Probe = std::function<void()>;

Requirement probed(Requirement requirement, const Probe& probe) {
  try {
    probe();
    requirement.remedy.clear();
  } catch (const InputError& error) {
    requirement.problem = error.diagnostic().message;
    if (requirement.remedy.empty()) requirement.remedy = error.diagnostic().hint;
  } catch (const std::exception& error) {
    const Diagnostic failure = diagnostic_of(error);
    requirement.problem = failure.message;
    if (!failure.hint.empty()) requirement.remedy = failure.hint;
  }
  return requirement;
}

Requirement from_packages(std::string name, std::string needed_for, const std::string& packages,
                          const Probe& probe) {
  return probed({.name = std::move(name),
                 .needed_for = std::move(needed_for),
                 .remedy = "sudo apt-get install " + packages},
                probe);
}

Probe finds_tools(const std::vector<std::string>& names, const std::string& folders) {
  return [=] {
    for (const std::string& name : names)
      if (find_on_path(name, folders).empty())
        throw std::runtime_error{name + " is not on the PATH"};
  };
}

void try_emulator() {
  if (judge(play_first_trial(), {}).verdict == Verdict::none)
    throw std::runtime_error{"a short trial left nothing to judge"};
}

void try_temporary_folder() { write_file_atomically(ScratchFolder{}.path() / "trial", "trial"); }

void try_current_folder() {
  if (access(".", W_OK) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot write here"};
}

void try_graphviz() {
  const Process process = parse_scenario({.text = "process: {start: a, steps: {a: {}}}"}).process;
  if (const Drawing drawing = restylable_process_svg(process); drawing.svg.empty())
    throw std::runtime_error{drawing.why_not};
}

void try_fast_clock() {
  Variables ignored;
  add_fast_clock(ignored, 2);
}

void try_paho() {
  if (run_subprocess({"/usr/bin/python3", "-c", "import paho.mqtt.client"},
                     {.time_limit = std::chrono::seconds{30}})
          .status != 0)
    throw std::runtime_error{"/usr/bin/python3 cannot import paho.mqtt.client"};
}

}  // namespace

std::vector<Requirement> try_requirements() {
  const std::string of_programs = variables_for({}, {}).at("PATH");
  const char* own = std::getenv("PATH");
  return {
      probed({"ns-3", "every trial", true, {}, "install notspot and ns-3 again"}, try_emulator),
      probed({"temporary-folder",
              "replays, shrinking and real programs",
              true,
              {},
              "set TMPDIR to a folder that you can write to"},
             try_temporary_folder),
      probed({"current-folder",
              "results that have no --out",
              false,
              {},
              "change to a folder of your own, or give --out"},
             try_current_folder),
      from_packages("graphviz", "drawings of the process", "graphviz", try_graphviz),
      probed({"namespaces",
              "real programs under 'clock: real'",
              false,
              {},
              "run on a Linux that allows user and network namespaces"},
             try_sandbox),
      probed({"guest-kernel", "real programs under 'clock: virtual'"}, try_guest),
      from_packages("libfaketime", "real programs at a 'speed' over 1", "libfaketime",
                    try_fast_clock),
      from_packages("mosquitto", "'init' and the MQTT examples", "mosquitto mosquitto-clients",
                    finds_tools({"mosquitto", "mosquitto_pub", "mosquitto_sub"}, of_programs)),
      from_packages("paho", "the examples' sensor", "python3-paho-mqtt", try_paho),
      from_packages("libcoap", "the CoAP example", "libcoap3-bin",
                    finds_tools({"coap-client-notls", "coap-server-notls"}, of_programs)),
      from_packages("openssl", "the TLS example", "openssl", finds_tools({"openssl"}, of_programs)),
      from_packages("sqlite3", "the examples' 'collect'", "sqlite3",
                    finds_tools({"sqlite3"}, of_programs)),
      probed({"titan", "running TTCN-3"}, require_titan),
      probed({"slurm", "'batch --slurm'"}, require_slurm),
      from_packages("xdg-open", "'edit' to open a browser", "xdg-utils",
                    finds_tools({"xdg-open"}, own ? own : ""))};
}

}  // namespace notspot
