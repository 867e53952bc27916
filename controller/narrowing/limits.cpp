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
    for (const Check check : search_.checks)
      limits_.checks.push_back(confirm(read_limit(limits_, check)));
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

  CheckLimit confirm(CheckLimit limit) {
    if (!limit.fails || limit.no_verdict) return limit;
    for (std::size_t repeat = 1; repeat <= search_.confirmations; ++repeat) {
      const Verdict above = verdict_of(at(*limit.fails, repeat), limit.check);
      const Verdict below =
          limit.survives ? verdict_of(at(*limit.survives, repeat), limit.check) : Verdict::pass;
      limit.confirmed = limit.confirmed.value_or(true) && above == Verdict::fail &&
                        (below == Verdict::pass || below == Verdict::none);
    }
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
