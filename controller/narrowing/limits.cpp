#include "controller/narrowing/limits.h"

#include <algorithm>

#include "controller/narrowing/bisection.h"

namespace notspot {
namespace {

std::string summary_of(const Judgement& judgement, Check check) {
  const auto finding = std::ranges::find(judgement.findings, check, &Finding::check);
  const bool own =
      finding != judgement.findings.end() && finding->verdict == verdict_of(judgement, check);
  return own ? finding->summary : judgement.remark;
}

// What the first runs at each length say.
CheckLimit read_limit(const Limits& limits, Check check) {
  CheckLimit limit{check};
  for (const auto& [key, judgement] : limits.probes) {
    const auto [length, repeat] = key;
    const Verdict verdict = verdict_of(judgement, check);
    if (repeat > 0) continue;
    if (limit.fails) {
      if (verdict == Verdict::pass) limit.passes_beyond.push_back(length);
    } else if (verdict == Verdict::fail) {
      limit.fails = length;
      limit.summary = summary_of(judgement, check);
    } else if (verdict == Verdict::pass || verdict == Verdict::none) {
      if (limit.no_verdict) continue;
      limit.survives = length;
      limit.judged_below |= verdict == Verdict::pass;
    } else if (!limit.no_verdict) {
      limit.no_verdict = length;
      limit.summary = summary_of(judgement, check);
    }
  }
  using Kind = CheckLimit::Kind;
  if (limit.no_verdict)
    limit.kind = Kind::undecided;
  else if (limit.fails)
    limit.kind = limit.survives ? Kind::edge : Kind::fails_all;
  else
    limit.kind = limit.judged_below ? Kind::survives_all : Kind::idle;
  if (limit.kind == Kind::idle) limit.survives.reset();
  return limit;
}

class LimitFinder {
 public:
  LimitFinder(const LimitSearch& search, const OutageProbe& probe)
      : search_{search}, probe_{probe} {}

  Limits run() {
    for (Duration length = search_.shortest; length < search_.longest; length *= 2) at(length, 0);
    at(search_.longest, 0);
    // A run made for one check may move the edge of another.
    for (std::size_t known = 0; known != limits_.probes.size();) {
      known = limits_.probes.size();
      for (const Check check : search_.checks) bisect(check);
    }
    for (const Check check : search_.checks) limits_.checks.push_back(read_limit(limits_, check));
    for (CheckLimit& limit : limits_.checks) limit = confirm(limit);
    return std::move(limits_);
  }

 private:
  const Judgement& at(Duration length, std::size_t repeat) {
    auto known = limits_.probes.find({length, repeat});
    if (known == limits_.probes.end())
      known = limits_.probes.emplace(std::pair{length, repeat}, probe_(length, repeat)).first;
    return known->second;
  }

  void bisect(Check check) {
    for (;;) {
      const CheckLimit limit = read_limit(limits_, check);
      if (limit.kind != CheckLimit::Kind::edge) return;
      const auto next = length_between(*limit.survives, *limit.fails, search_.resolution);
      if (!next) return;
      at(*next, 0);
    }
  }

  // The nearest length from `edge` outwards at which every seed gives that side's verdict.
  std::optional<Duration> sure_side(Check check, Duration edge, bool failing) {
    const auto agrees = [&](Duration length) {
      for (std::size_t repeat = 0; repeat <= search_.confirmations; ++repeat) {
        const Verdict verdict = verdict_of(at(length, repeat), check);
        if (failing ? verdict != Verdict::fail : verdict > Verdict::pass) return false;
      }
      return true;
    };
    for (const int steps : {0, 1, 2, 4, 8, 16}) {
      const Duration length = edge + (failing ? steps : -steps) * search_.resolution;
      if (length < search_.shortest || length > search_.longest) break;
      if (agrees(length)) return length;
    }
    return std::nullopt;
  }

  // Timers that are drawn at random blur an edge, so each side moves out until it is sure.
  CheckLimit confirm(CheckLimit limit) {
    if (!limit.fails || limit.no_verdict || search_.confirmations == 0) return limit;
    const auto below =
        limit.survives ? sure_side(limit.check, *limit.survives, false) : std::nullopt;
    const auto above = sure_side(limit.check, *limit.fails, true);
    limit.confirmed = above && below.has_value() == limit.survives.has_value();
    limit.sharp = below == limit.survives && above == limit.fails;
    if (below) limit.survives = below;
    if (above) limit.fails = above;
    std::erase_if(limit.passes_beyond, [&](Duration length) { return length < limit.fails; });
    return limit;
  }

  const LimitSearch& search_;
  const OutageProbe& probe_;
  Limits limits_;
};

}  // namespace

Verdict verdict_of(const Judgement& judgement, Check check) {
  const auto finding = std::ranges::find(judgement.findings, check, &Finding::check);
  if (finding == judgement.findings.end()) return Verdict::error;
  // A run that was cut short, or only sped up, may have missed a failure.
  const bool unsure =
      judgement.cut_short || (judgement.verdict == Verdict::inconc && !judgement.remark.empty());
  return unsure && finding->verdict != Verdict::fail ? Verdict::inconc : finding->verdict;
}

Limits find_limits(const LimitSearch& search, const OutageProbe& probe) {
  return LimitFinder{search, probe}.run();
}

}  // namespace notspot
