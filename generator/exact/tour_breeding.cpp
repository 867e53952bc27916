#include "generator/exact/tour_breeding.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace notspot::generator {
namespace {

constexpr std::size_t children_per_couple = 20;
constexpr std::size_t idle_generations = 8;

struct Link {
  Stop from = 0;
  Stop to = 0;
};

// A tour as each stop's neighbours.
struct Ring {
  Stops next;
  Stops previous;
  Cost cost = 0;
};

// Turns a parent into a child and back. The child takes some of the other parent's links. That
// leaves several loops, which are joined again where it costs least.
class Crossover {
 public:
  Crossover(const Legs& legs, const std::vector<Stops>& nearest, Budget& budget)
      : legs_{legs}, nearest_{nearest}, budget_{budget}, position_(legs.stop_count()) {}

  void start_from(Ring& parent) {
    ring_ = &parent;
    for (std::size_t i = 0, stop = 0; i < position_.size(); ++i, stop = parent.next[stop])
      position_[stop] = i;
  }

  // The parent's links that the last child lacks, in the order in which they went.
  const std::vector<Link>& replaced() const { return replaced_; }

  void make_child(const Stops& sources, const Ring& donor) {
    cuts_ = sources;
    std::ranges::sort(cuts_, {}, [&](Stop stop) { return position_[stop]; });
    for (const Stop stop : sources) link(stop, donor.next[stop]);
    find_loops();
    while (loops_.size() > 1) join_smallest_loop();
    budget_.spend(100 + 100 * sources.size());
  }

  void restore_parent() {
    for (; !replaced_.empty(); replaced_.pop_back()) set(replaced_.back());
  }

  void set(Link link) {
    ring_->cost += legs_.gap(link.from, link.to) - legs_.gap(link.from, ring_->next[link.from]);
    ring_->next[link.from] = link.to;
    ring_->previous[link.to] = link.from;
  }

 private:
  struct Loop {
    std::size_t name = 0;  // The first of its stretches.
    std::size_t size = 0;
  };

  void link(Stop from, Stop to) {
    replaced_.push_back({from, ring_->next[from]});
    set({from, to});
  }

  // Stretch i of the parent ends at cut i.
  std::size_t stretch_of(Stop stop) const {
    const auto cut = std::lower_bound(cuts_.begin(), cuts_.end(), stop,
                                      [&](Stop a, Stop b) { return position_[a] < position_[b]; });
    return cut == cuts_.end() ? 0 : static_cast<std::size_t>(cut - cuts_.begin());
  }

  void find_loops() {
    const std::size_t none = cuts_.size();
    loop_of_.assign(cuts_.size(), none);
    loops_.clear();
    for (std::size_t first = 0; first < cuts_.size(); ++first) {
      if (loop_of_[first] != none) continue;
      Loop loop{first};
      for (std::size_t i = first; loop_of_[i] == none; i = stretch_of(ring_->next[cuts_[i]])) {
        loop_of_[i] = first;
        loop.size += i > 0 ? position_[cuts_[i]] - position_[cuts_[i - 1]]
                           : position_[cuts_[0]] + position_.size() - position_[cuts_.back()];
      }
      loops_.push_back(loop);
    }
  }

  void join_smallest_loop() {
    const auto smallest = std::ranges::min_element(loops_, {}, &Loop::size);
    const Loop loop = *smallest;
    loops_.erase(smallest);

    Link best;
    Cost least = std::numeric_limits<Cost>::max();
    const auto consider = [&](Stop from, Stop to) {
      const Stop before = ring_->previous[to];
      const Stop after = ring_->next[from];
      const Cost extra = legs_.gap(from, to) + legs_.gap(before, after) - legs_.gap(from, after) -
                         legs_.gap(before, to);
      if (extra >= least) return;
      least = extra;
      best = {from, to};
    };
    ++marks_;
    Stop stop = cuts_[loop.name];
    for (std::size_t i = 0; i < loop.size; ++i, stop = ring_->next[stop]) mark_[stop] = marks_;
    for (std::size_t i = 0; i < loop.size; ++i, stop = ring_->next[stop])
      for (const Stop near : nearest_[stop])
        if (mark_[near] != marks_) consider(stop, near);
    // The loop may hold all the neighbours of its stops.
    if (best.from == best.to) {
      for (Stop other = 0; other < mark_.size(); ++other)
        if (mark_[other] != marks_) consider(stop, other);
      budget_.spend(4 * mark_.size());
    }
    budget_.spend(50 + loop.size * (5 + 2 * nearest_[stop].size()));

    const std::size_t host = loop_of_[stretch_of(best.to)];
    std::replace(loop_of_.begin(), loop_of_.end(), loop.name, host);
    for (Loop& other : loops_)
      if (other.name == host) other.size += loop.size;
    const Link closing{ring_->previous[best.to], ring_->next[best.from]};
    link(best.from, best.to);
    link(closing.from, closing.to);
  }

  const Legs& legs_;
  const std::vector<Stops>& nearest_;
  Budget& budget_;
  Ring* ring_ = nullptr;
  std::vector<std::size_t> position_;  // In the parent.
  Stops cuts_;
  std::vector<std::size_t> loop_of_;  // By stretch.
  std::vector<Loop> loops_;
  std::vector<Link> replaced_;
  std::vector<std::size_t> mark_ = std::vector<std::size_t>(position_.size());
  std::size_t marks_ = 0;
};

class Population {
 public:
  Population(const Legs& legs, const std::vector<Stops>& nearest, const std::vector<Stops>& tours,
             Random& random, Budget& budget)
      : size_{legs.stop_count()},
        random_{random},
        budget_{budget},
        crossover_{legs, nearest, budget},
        users_(size_ * size_) {
    for (const Stops& tour : tours) {
      Ring ring{Stops(size_), Stops(size_)};
      for (std::size_t i = 0; i < size_; ++i) {
        const Stop next = tour[(i + 1) % size_];
        ring.next[tour[i]] = next;
        ring.previous[next] = tour[i];
        ring.cost += legs.cost(tour[i], next);
        ++users({tour[i], next});
      }
      rings_.push_back(std::move(ring));
    }
  }

  Stops run(Cost lower_bound) {
    for (std::size_t idle = 0;
         idle < idle_generations && best().cost > lower_bound && !budget_.spent();) {
      random_.shuffle(rings_);
      ++idle;
      for (std::size_t i = 0; i < rings_.size() && !budget_.spent(); ++i) {
        const Cost before = rings_[i].cost;
        mate(rings_[i], rings_[(i + 1) % rings_.size()]);
        if (rings_[i].cost < before) idle = 0;
      }
    }
    const Ring& ring = best();
    Stops tour{0};
    while (tour.size() < size_) tour.push_back(ring.next[tour.back()]);
    return tour;
  }

 private:
  const Ring& best() const { return *std::ranges::min_element(rings_, {}, &Ring::cost); }

  std::uint16_t& users(Link link) { return users_[link.from * size_ + link.to]; }

  // The smallest sets of stops that can all take the donor's links, with one link still leading
  // into every stop.
  std::vector<Stops> exchanges(const Ring& parent, const Ring& donor) const {
    std::vector<Stops> sets;
    std::vector<bool> seen(size_);
    for (Stop first = 0; first < size_; ++first) {
      if (seen[first] || parent.next[first] == donor.next[first]) continue;
      sets.emplace_back();
      for (Stop stop = first; !seen[stop]; stop = parent.previous[donor.next[stop]]) {
        seen[stop] = true;
        sets.back().push_back(stop);
      }
    }
    return sets;
  }

  // How much more alike the tours become, if the child replaces its parent. Roots stand in for the
  // logarithms of an entropy, since they are the same on every machine.
  double loss_of_variety(const Ring& child) {
    double loss = 0;
    ++children_;
    for (const Link& old : crossover_.replaced()) {
      const Link now{old.from, child.next[old.from]};
      if (std::exchange(counted_for_[old.from], children_) == children_ || now.to == old.to)
        continue;
      loss += std::sqrt(std::sqrt(users(now) + 0.5)) - std::sqrt(std::sqrt(users(old) - 0.5));
    }
    return loss;
  }

  // The gain for the variety that it costs. Without a gain, added variety is worth a little.
  double merit(const Ring& child, Cost gain) {
    if (gain < 0) return 0;
    const double loss = loss_of_variety(child);
    return gain > 0 ? static_cast<double>(gain) / std::max(loss, 1e-6) : -1e-9 * loss;
  }

  // The child of most merit, if any has some, replaces the parent.
  void mate(Ring& parent, const Ring& donor) {
    std::vector<Stops> sets = exchanges(parent, donor);
    random_.shuffle(sets);
    sets.resize(std::min(sets.size(), children_per_couple));
    crossover_.start_from(parent);
    budget_.spend(200 + 10 * size_);

    const Cost cost = parent.cost;
    std::vector<Link> best_links;
    double best_merit = 0;
    for (const Stops& set : sets) {
      crossover_.make_child(set, donor);
      const double worth = merit(parent, cost - parent.cost);
      if (worth > best_merit) {
        best_merit = worth;
        best_links.clear();
        for (const Link& old : crossover_.replaced())
          best_links.push_back({old.from, parent.next[old.from]});
      }
      crossover_.restore_parent();
    }
    for (const Link& link : best_links) {
      --users({link.from, parent.next[link.from]});
      ++users(link);
      crossover_.set(link);
    }
  }

  std::size_t size_;
  Random& random_;
  Budget& budget_;
  Crossover crossover_;
  std::vector<Ring> rings_;
  std::vector<std::uint16_t> users_;  // How many tours have each link.
  std::vector<std::size_t> counted_for_ = std::vector<std::size_t>(size_);
  std::size_t children_ = 0;
};

}  // namespace

Stops breed_tours(const Legs& legs, const std::vector<Stops>& nearest,
                  const std::vector<Stops>& tours, Cost lower_bound, Random& random,
                  Budget& budget) {
  return Population{legs, nearest, tours, random, budget}.run(lower_bound);
}

}  // namespace notspot::generator
