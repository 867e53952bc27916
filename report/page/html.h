// The small pieces that pages are made of. Each takes plain text and gives markup.
#pragma once

#include <string>
#include <string_view>

#include "history/judgement.h"
#include "results/caveats.h"

namespace notspot {

// The text of style.css, embedded by the build.
std::string_view style_sheet();

struct PageExtras {
  std::string_view style;
  std::string_view script;
};

// A whole document that loads nothing, and runs nothing but its own script. `body` is markup.
std::string html_document(std::string_view title, std::string_view body,
                          const PageExtras& extras = {});

// A sign that tells verdicts apart without colour.
std::string_view verdict_sign(Verdict verdict);
std::string verdict_badge(Verdict verdict);
std::string command_block(std::string_view command);
std::string note_paragraph(std::string_view text);
std::string caveat_list(const Caveats& caveats);

}  // namespace notspot
