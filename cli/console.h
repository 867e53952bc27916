// Standard output carries a command's result; everything else goes to standard error.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "base/diagnostic.h"

namespace notspot {

// Makes a closed stream, a closed pipe and a limit on file size into errors like a full disk.
void prepare_console();
// For -o /dev/stdout: what is printed from now on goes to standard error.
void leave_standard_output();

// Both throw std::system_error where the output cannot be written.
void print(std::string_view text);
void print_json(const nlohmann::ordered_json& document);

// In users' words, where it is the standard library's.
Diagnostic diagnostic_of(const std::exception& failure);

void print_error(const Diagnostic& diagnostic);
void print_warning(const Diagnostic& diagnostic);
void print_note(std::string_view line);

// Whether standard output is a terminal whose user wants colour.
bool use_colour();

// How the user called us, for the commands that we suggest.
const std::string& program_name();
void set_program_name(const std::string& name);

}  // namespace notspot
