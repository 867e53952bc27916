#include "report/page/html.h"

#include <fmt/core.h>

#include "report/quoting.h"

namespace notspot {

std::string html_document(std::string_view title, std::string_view body, const PageExtras& extras) {
  const bool scripted = !extras.script.empty();
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'{}">
<title>{}</title>
<style>
{}{}</style>
</head>
<body>
{}{}</body>
</html>
)",
                     scripted ? "; script-src 'unsafe-inline'" : "", markup_text(title),
                     style_sheet(), extras.style, body,
                     scripted ? fmt::format("<script>\n{}</script>\n", extras.script) : "");
}

std::string_view verdict_sign(Verdict verdict) {
  switch (verdict) {
    case Verdict::pass: return "✓";
    case Verdict::fail: return "✕";
    case Verdict::inconc: return "?";
    case Verdict::error: return "!";
    case Verdict::none: break;
  }
  return "–";
}

std::string verdict_badge(Verdict verdict) {
  return fmt::format(R"(<span class="badge {0}">{1} {0}</span>)", to_string(verdict),
                     verdict_sign(verdict));
}

std::string command_block(std::string_view command) {
  return R"(<code class="command">)" + markup_text(command) + "</code>\n";
}

std::string note_paragraph(std::string_view text) {
  return R"(<p class="note">)" + markup_text(text) + "</p>\n";
}

std::string caveat_list(const Caveats& caveats) {
  std::string items;
  for (const Diagnostic& caveat : caveats.warnings())
    items += fmt::format("<li>{} <span class=\"faint\">{}</span></li>\n",
                         markup_text(caveat.message + "."), markup_text(caveat.hint));
  return items.empty() ? items : "<ul>" + items + "</ul>\n";
}

}  // namespace notspot
