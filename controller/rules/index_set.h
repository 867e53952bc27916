// A set of positions below some size, a bit each.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace notspot {

class IndexSet {
 public:
  using Word = std::uint64_t;
  static constexpr std::size_t word_bits = 64;

  void resize(std::size_t size) {
    words_.resize((size + word_bits - 1) / word_bits);
    size_ = size;
    clear_spare_bits();
  }

  void fill(std::size_t size, bool member) {
    words_.assign((size + word_bits - 1) / word_bits, member ? ~Word{0} : 0);
    resize(size);
  }

  void set(std::size_t index, bool member) {
    const Word bit = Word{1} << (index % word_bits);
    Word& word = words_[index / word_bits];
    word = member ? word | bit : word & ~bit;
  }

  bool contains(std::size_t index) const {
    return (word(index / word_bits) >> (index % word_bits) & 1) != 0;
  }

  std::optional<std::size_t> first() const {
    for (std::size_t i = 0; i < words_.size(); ++i)
      if (words_[i] != 0) return i * word_bits + std::countr_zero(words_[i]);
    return std::nullopt;
  }

  std::size_t count() const {
    std::size_t members = 0;
    for (const Word bits : words_) members += std::popcount(bits);
    return members;
  }

  // The member that has `rank` smaller ones. There must be one.
  std::size_t nth(std::size_t rank) const {
    std::size_t i = 0;
    for (; rank >= static_cast<std::size_t>(std::popcount(words_[i])); ++i)
      rank -= std::popcount(words_[i]);
    Word bits = words_[i];
    for (; rank > 0; --rank) bits &= bits - 1;
    return i * word_bits + std::countr_zero(bits);
  }

  void intersect(const IndexSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.word(i);
  }

  std::size_t size() const { return size_; }
  Word word(std::size_t i) const { return i < words_.size() ? words_[i] : 0; }

  // Drops the bits past the size, and returns those that changed.
  Word replace_word(std::size_t i, Word bits) {
    if (i == size_ / word_bits) bits &= (Word{1} << (size_ % word_bits)) - 1;
    return std::exchange(words_[i], bits) ^ bits;
  }

  // Visits, in rising order, what is in just one of the two. Their sizes may differ.
  template <class Visit>
  void for_each_difference(const IndexSet& other, Visit visit) const {
    for (std::size_t i = 0; i < std::max(words_.size(), other.words_.size()); ++i)
      for (Word bits = word(i) ^ other.word(i); bits != 0; bits &= bits - 1)
        visit(i * word_bits + std::countr_zero(bits));
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for_each_difference({}, visit);
  }

 private:
  void clear_spare_bits() {
    if (size_ % word_bits != 0) words_.back() &= (Word{1} << (size_ % word_bits)) - 1;
  }

  std::vector<Word> words_;
  std::size_t size_ = 0;
};

}  // namespace notspot
