// A short way to write histories in tests.
#pragma once

#include <sstream>
#include <string>

#include "base/text/text.h"
#include "history/judgement.h"

namespace notspot::testing {

// Events are "TIME DEVICE KIND NAME=VALUE...", divided by semicolons; the device "-" is none.
// These stand for the commonest events, of the device truck and the back end cloud:
//   down, up, end, offline, online, made ID, kept ID, txn NAME N OF
inline History history_from(const std::string& script) {
  History history;
  std::istringstream all{script};
  for (std::string line; std::getline(all, line, ';');) {
    std::istringstream words{line};
    const auto next = [&words] {
      std::string word;
      words >> word;
      return word;
    };
    const std::string time = next();
    if (time.empty()) continue;
    const Duration t = from_seconds(std::stod(time));
    const std::string word = next();
    const Field source = Field::text("source", "truck");
    Event event;
    if (word == "down" || word == "up")
      event = {t, "truck", "link-" + word};
    else if (word == "end")
      event = {t, "", word};
    else if (word == "offline" || word == "online")
      event = {t, "truck", "told-user", {Field::text("state", word)}};
    else if (word == "made")
      event = {t, "truck", "produced", {Field::text("id", next())}};
    else if (word == "kept")
      event = {t, "cloud", "stored", {source, Field::text("id", next())}};
    else if (word == "txn")
      event = {t,
               "cloud",
               "txn-step",
               {source, Field::text("txn", next()), Field::json("n", next()),
                Field::json("of", next())}};
    else
      event = {t, word == "-" ? "" : word, next()};
    for (std::string field = next(); !field.empty(); field = next())
      event.fields.push_back(
          Field::text(field.substr(0, field.find('=')), field.substr(field.find('=') + 1)));
    history.push_back(std::move(event));
  }
  return history;
}

// Judges scripts by one check.
struct OneCheck {
  Check check{};
  Expectations expect;

  Finding finding(const std::string& script) const {
    for (const Finding& found : judge(history_from(script), expect).findings)
      if (found.check == check) return found;
    return {check, Verdict::error};
  }
  std::string operator()(const std::string& script) const {
    return std::string{to_string(finding(script).verdict)};
  }
  std::string says(const std::string& script) const { return finding(script).summary; }
  OneCheck named() const {
    OneCheck copy = *this;
    copy.expect.named.insert(check);
    return copy;
  }
};

}  // namespace notspot::testing
