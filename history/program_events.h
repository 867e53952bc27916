// The events with which the harness tells of real programs.
#pragma once

#include <string_view>

namespace notspot::events {

// Each of these has the field `program`.
inline constexpr std::string_view program_started = "program-started";
// With `every`, in seconds, if readings are due from now on.
inline constexpr std::string_view program_ready = "program-ready";
// After a restart, with `ready`: false once it is overdue, and true if it then gets there.
inline constexpr std::string_view program_late = "program-late";
inline constexpr std::string_view program_stopped = "program-stopped";  // By the harness.
inline constexpr std::string_view program_exited = "program-exited";    // With `how`.
inline constexpr std::string_view program_crashed = "program-crashed";  // With `how` and `output`.
// A step's command was still running when the run ended.
inline constexpr std::string_view program_unfinished = "program-unfinished";
// So many `lines` looked like events and were none, as `why` says. `line` is the start of the
// first. With `spoils`: a check would have read them, so the history is not whole.
inline constexpr std::string_view line_dropped = "line-dropped";

// The last event of a run whose verdict is `error`.
inline constexpr std::string_view harness_failed = "harness-failed";
// This device's events of the optional `kind` were logged, if there were any.
inline constexpr std::string_view logged = "harness-logged";

// A program sent to an `address` that no device has.
inline constexpr std::string_view unreachable = "unreachable";
// How the run kept time: `speed`, `accepted`, `lag`, `max-lag` and `dropped`.
inline constexpr std::string_view real_time = "real-time";
// In its place under `clock: virtual`: `lag`, `max-lag`, `dropped` and `repeatable`. Where that is
// false, `spinning` names the program whose processor time was counted.
inline constexpr std::string_view virtual_time = "virtual-time";
// From a program: `item`, or `kind` with `percent` or with `covered` and `total`.
inline constexpr std::string_view coverage = "coverage";

// The field that marks the stop of a program that others need, until it is ready again.
inline constexpr std::string_view back_end_field = "back-end";

// The field that marks an event found after the run, whose time says nothing.
inline constexpr std::string_view collected_field = "collected";

// The field that marks an event which was heard only while the programs were being shut down.
inline constexpr std::string_view shutdown_field = "at-shutdown";

// Where properties need it, what happens before t = 0 has this clock, in seconds. So has the first
// event at t = 0.
inline constexpr std::string_view start_up_field = "start-up";

}  // namespace notspot::events
