#include "emulator/programs/supervisor.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <utility>

#include "base/system/script_name.h"
#include "base/text/text.h"
#include "history/network_events.h"
#include "history/program_events.h"
#include "model/property.h"

namespace notspot {
namespace {

constexpr std::chrono::seconds stopping_patience{5};
constexpr std::chrono::milliseconds between_inspections{250};

[[noreturn]] void give_up_on(const Job& job, const std::string& what) {
  const std::string lines = job.transcript().last_lines();
  throw std::runtime_error{
      fmt::format("{} {}; {}", job.transcript().author().describe(), what,
                  lines.empty() ? "it printed nothing" : "its last lines: " + lines)};
}

[[noreturn]] void report_unstarted(const Author& author, int cause) {
  const std::string& command = author.program.run.front();
  std::string hint;
  if (cause == ENOENT && command.find('/') == std::string::npos)
    hint = fmt::format("install it, or list it under 'files' and write ./{}", printable(command));
  else if (cause == ENOENT)
    hint = "list it under 'files'; of a script, check the interpreter in its first line";
  else if (cause == EACCES)
    hint = "make it executable, with chmod +x";
  throw std::runtime_error{fmt::format("{} cannot be started: '{}': {}{}{}", author.describe(),
                                       printable(command), std::strerror(cause),
                                       hint.empty() ? "" : "; ", hint)};
}

// Only the device's programs have a standard input that stays open.
Descriptor input_like(const Descriptor& input) {
  const int fd = input ? dup(input.get()) : open("/dev/null", O_RDONLY);
  return Descriptor{succeeded(fd, "open a program's input")};
}

}  // namespace

Supervisor::Supervisor(const Device& device, Sandbox& sandbox, Journal& journal,
                       Transcripts& transcripts, SupervisorSettings settings)
    : device_{device},
      sandbox_{sandbox},
      journal_{journal},
      transcripts_{transcripts},
      settings_{std::move(settings)} {
  for (const Program& program : device.deployment.programs) {
    Installed& added = installed_.emplace_back(
        Installed{transcripts.of({device, program, program.name}), make_pipe()});
    fcntl(added.input[1].get(), F_SETFL, O_NONBLOCK);
    if (program.log.empty()) continue;
    added.log.emplace(sandbox.working_directory() / program.log,
                      added.transcript.reader(Stream::log));
    if (settings_.watches_logs) added.log_watch.emplace(sandbox.working_directory(), program.log);
  }
}

void Supervisor::boot() {
  for (Installed& program : installed_) queue_.push_back({&program});
}

void Supervisor::restart(const Restart& restart) {
  if (retired_)
    return journal_.note(device_.name, events::no_effect,
                         {Field::text("vary", "restart"), Field::text("value", device_.name),
                          Field::text("why", "that server had retired")});
  for (const std::size_t index : restart.programs) {
    Installed& program = installed_.at(index);
    program.stopped = true;
    stop(program.job, restart.gently);
    std::vector<Field> fields;
    if (!device_.link) fields.push_back(Field::json(events::back_end_field, "true"));
    note(program.transcript, events::program_stopped, std::move(fields));
    std::erase_if(queue_, [&](const Launch& launch) { return launch.program == &program; });
    queue_.push_back({&program, journal_.now() + restart.down, true});
  }
}

void Supervisor::retire() {
  retired_ = true;
  queue_.clear();
  for (Installed& program : installed_) {
    program.unsent.clear();
    if (std::exchange(program.stopped, true)) continue;
    stop(program.job, false);
    note(program.transcript, events::program_stopped);
  }
}

void Supervisor::collect() {
  for (const auto& [number, job] : jobs_) {
    const bool of_step = std::ranges::count(installed_, number, &Installed::job) == 0;
    if (of_step && !job.status && !job.stopped) note(job.transcript(), events::program_unfinished);
  }
  run_over_ = true;
  queue_.clear();
  awaited_.reset();
  for (const Program& command : device_.deployment.collect) {
    Transcript& transcript = transcripts_.of({device_, command, "collect " + command.name, true});
    queue_.push_back({&installed_.emplace_back(Installed{transcript})});
  }
}

void Supervisor::act_out(const Step& step) {
  if (retired_) return;
  for (const SentLine& sent : step.actions.send)
    installed_.at(sent.program).unsent += sent.line + '\n';
  for (const Program& command : step.actions.run) {
    const std::string label = fmt::format("{} of step {}", command.name, step.name);
    Job& job = start(transcripts_.of({device_, command, label}), {{"NOTSPOT_STEP", step.name}}, {});
    job.step = &step;
    job.began = journal_.now();
  }
}

Job& Supervisor::start(Transcript& transcript, const Variables& extra, const Descriptor& input) {
  Variables variables = variables_for(device_, transcript.author().program);
  variables.insert(settings_.trial.begin(), settings_.trial.end());
  variables.insert(extra.begin(), extra.end());
  if (settings_.speed > 1 && !run_over_) add_fast_clock(variables, settings_.speed);
  Job job{sandbox_, transcript, variables, input_like(input)};
  const int number = job.number();
  authors_[number] = &transcript.author();
  return jobs_.emplace(number, std::move(job)).first->second;
}

void Supervisor::stop(int job, bool gently) {
  if (const auto found = jobs_.find(job); found != jobs_.end()) found->second.stopped = true;
  if (awaited_ && awaited_->job.number() == job) awaited_.reset();
  sandbox_.signal(job, gently ? SIGTERM : SIGKILL);
  stopping_[job] = WallClock::now() + (gently ? stopping_patience : std::chrono::seconds{0});
}

void Supervisor::shut_down() {
  run_over_ = true;
  queue_.clear();
  if (journal_.is_asked_for(events::command_ended))
    journal_.note(device_.name, events::logged, {Field::text("kind", events::command_ended)});
  for (const auto& [number, job] : jobs_) stop(number, true);
}

void Supervisor::drain() {
  for (auto& [number, job] : jobs_) job.drain();
  for (Installed& program : installed_)
    for (int reads = 0; reads < 256 && program.log && program.log->read_some();) ++reads;
}

bool Supervisor::busy() const {
  const std::vector<ProcessInfo> processes = sandbox_.processes().list();
  const auto vanished = [&](const auto& entry) {
    const auto& [number, job] = entry;
    return !job.status && std::ranges::count(processes, number, &ProcessInfo::job) == 0;
  };
  return std::ranges::any_of(processes, &ProcessInfo::busy) || std::ranges::any_of(jobs_, vanished);
}

bool Supervisor::polling() const {
  const auto behind = [](const Installed& one) { return !one.unsent.empty() || one.log_unread; };
  return launching() || stopping() || !late_.empty() || std::ranges::any_of(installed_, behind);
}

std::string Supervisor::describe_job(int job) const {
  const auto author = authors_.find(job);
  return author == authors_.end() ? "a program on " + device_.name : author->second->describe();
}

void Supervisor::watch(std::vector<pollfd>& watched) const {
  for (const Installed& program : installed_)
    if (program.log_watch) watched.push_back({program.log_watch->descriptor(), POLLIN, 0});
  for (const auto& [number, job] : jobs_) job.watch(watched);
  watched.push_back({sandbox_.descriptor(), POLLIN, 0});
}

void Supervisor::read_logs() {
  constexpr int most_reads = 16;
  for (Installed& program : installed_) {
    if (!program.log) continue;
    if (program.log_watch && !program.log_watch->take_news() && !program.log_unread) continue;
    int reads = 0;
    while (reads < most_reads && program.log->read_some()) ++reads;
    program.log_unread = reads == most_reads;
  }
}

void Supervisor::read_from(int descriptor) {
  if (descriptor == sandbox_.descriptor()) return hear_news();
  for (auto& [number, job] : jobs_) job.read_from(descriptor);
}

void Supervisor::hear_news() {
  const SandboxMessage news = sandbox_.news();
  if (news.kind == SandboxMessage::Kind::daemon_failed) return daemon_ended(news.job, news.number);
  Job& job = jobs_.at(news.job);
  if (news.kind == SandboxMessage::Kind::unstarted)
    report_unstarted(job.transcript().author(), news.number);
  if (news.kind == SandboxMessage::Kind::started) {
    job.started = true;
    return note(job.transcript(), events::program_started);
  }
  job.status = news.number;
  job.drain();
  read_logs();
  if (!job.stopped) job_ended(job);
}

void Supervisor::job_ended(Job& job) {
  const Author& author = job.transcript().author();
  const Readiness& ready = author.program.ready;
  const int status = job.status.value_or(0);
  const bool well = WIFEXITED(status) && WEXITSTATUS(status) == ready.exit.value_or(0);
  const std::string how = describe_ending(status);
  // The interpreter's complaint is no crash of the program's.
  if (const auto script = script_of(author.program.run);
      !well && script && !exists(sandbox_.working_directory() / *script))
    give_up_on(job, fmt::format("is missing: list '{}' under 'files'", printable(*script)));
  if (!well && author.collects) give_up_on(job, how);
  // A program that cannot come back from a restart has a defect; at first, it is badly set up.
  if (!well && awaited_ && &awaited_->job == &job && !awaited_->again && is_declared(ready))
    give_up_on(job, fmt::format("was never ready: it should {}, but {}", describe(ready), how));
  if (job.step && !run_over_ && journal_.is_asked_for(events::command_ended)) {
    const int as_in_a_shell = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    journal_.note(device_.name, events::command_ended,
                  {Field::text("program", author.program.name), Field::text("step", job.step->name),
                   Field::integer("status", as_in_a_shell),
                   Field::json("seconds", format_seconds(journal_.now() - job.began))});
  }
  if (well || author.program.may_fail || run_over_)
    return note(job.transcript(), events::program_exited, {Field::text("how", how)});
  note_crash(job.transcript(), status);
}

void Supervisor::daemon_ended(int job, int status) {
  const auto program = std::ranges::find(installed_, job, &Installed::job);
  if (program == installed_.end() || program->stopped || run_over_ ||
      program->transcript.author().program.may_fail)
    return;
  if (const auto first = jobs_.find(job); first != jobs_.end()) first->second.drain();
  read_logs();
  note_crash(program->transcript, status);
}

void Supervisor::note_crash(const Transcript& transcript, int status) {
  crashed_ = true;
  note(transcript, events::program_crashed,
       {Field::text("how", describe_ending(status)),
        Field::text("output", transcript.last_lines())});
}

void Supervisor::tick() {
  finish_stopping();
  await_readiness();
  watch_late_programs();
  launch_next();
  if (settings_.speed > 1 && !run_over_) inspect_clocks();
  for (Installed& program : installed_) {
    // The pipe's other end is ours too, so a line waits there for a program that is restarting.
    if (program.unsent.empty() || stopping_.contains(program.job)) continue;
    const ssize_t size =
        write(program.input[1].get(), program.unsent.data(), program.unsent.size());
    if (size > 0) program.unsent.erase(0, size);
  }
  std::erase_if(jobs_, [&](const auto& entry) {
    return entry.second.over() && !late_.contains(entry.first) &&
           !(awaited_ && &awaited_->job == &entry.second);
  });
}

// A job has stopped when its last process has, for any of them may hold a port.
void Supervisor::finish_stopping() {
  if (stopping_.empty()) return;
  const std::vector<ProcessInfo> processes = sandbox_.processes().list();
  std::erase_if(stopping_, [&](const auto& entry) {
    const auto& [number, deadline] = entry;
    const auto job = jobs_.find(number);
    const bool ended = job == jobs_.end() || job->second.status;
    if (ended && std::ranges::count(processes, number, &ProcessInfo::job) == 0) return true;
    if (WallClock::now() >= deadline) sandbox_.signal(number, SIGKILL);
    return false;
  });
}

void Supervisor::await_readiness() {
  if (!awaited_) return;
  const Job& job = awaited_->job;
  const Author& author = job.transcript().author();
  const Readiness& ready = author.program.ready;
  if (author.collects) {
    if (job.status) awaited_.reset();
    return;
  }
  if (!awaited_->watch.ready(job, sandbox_.processes())) {
    if (!awaited_->watch.overdue(job)) return;
    // After a restart it may be waiting for the network, as it should.
    if (!awaited_->again) {
      give_up_on(job, fmt::format("was never ready: it did not {} within {}", describe(ready),
                                  format_duration(ready.within)));
    }
    late_.emplace(job.number(), awaited_->watch);
    note(job.transcript(), events::program_late, {Field::json("ready", "false")});
  }
  std::vector<Field> fields;
  if (const auto every = author.program.produces_every)
    fields.push_back(Field::json("every", format_seconds(*every)));
  note(job.transcript(), events::program_ready, std::move(fields));
  awaited_.reset();
}

void Supervisor::watch_late_programs() {
  for (auto late = late_.begin(); late != late_.end();) {
    const auto job = jobs_.find(late->first);
    const bool gone = job == jobs_.end() || job->second.stopped;
    const bool ready = !gone && late->second.ready(job->second, sandbox_.processes());
    if (ready) note(job->second.transcript(), events::program_late, {Field::json("ready", "true")});
    late = gone || ready ? late_.erase(late) : std::next(late);
  }
}

void Supervisor::launch_next() {
  if (awaited_ || queue_.empty() || !stopping_.empty()) return;
  const auto due = [&](const Launch& launch) { return launch.not_before <= journal_.now(); };
  const auto next = std::ranges::find_if(queue_, due);
  if (next == queue_.end()) return;
  Installed& program = *next->program;
  Job& job = start(program.transcript, {}, program.input[0]);
  program.job = job.number();
  program.stopped = false;
  awaited_.emplace(Awaited{job, ReadinessWatch{settings_.settle}, next->again});
  queue_.erase(next);
}

void Supervisor::inspect_clocks() {
  if (WallClock::now() - inspected_ < between_inspections) return;
  inspected_ = WallClock::now();
  if (const auto culprit = inspector_.inspect(sandbox_.processes())) {
    throw std::runtime_error{
        fmt::format("on {}, {}, so it ignores the fast clock; run this scenario with 'speed: 1'",
                    device_.name, *culprit)};
  }
}

void Supervisor::note(const Transcript& transcript, std::string_view kind,
                      std::vector<Field> fields) {
  fields.insert(fields.begin(), Field::text("program", transcript.author().label));
  journal_.note(device_.name, kind, std::move(fields));
}

}  // namespace notspot
