#pragma once

#include <span>
#include <vector>

#include "trees/bins.hpp"
#include "trees/gradients.hpp"

namespace opwise {

// For each chosen column, the running total of the gradients up to each code, padded to a multiple of 4.
using Histogram = std::vector<GradientPair>;

// Columns with few codes share one byte, and eight such bytes share one word. One pass over a word's rows then
// fills eight tables that fit in the first-level cache together.
class HistogramBuilder {
 public:
  HistogramBuilder(const BinnedMatrix& matrix, std::size_t maxDepth);

  void chooseColumns(const Rows& columns);
  [[nodiscard]] std::size_t offsetOf(std::size_t column) const { return offsets_[column]; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void build(std::span<const std::uint32_t> rows, const Gradients& gradients, Histogram& histogram);

  // Over all rows. The stores take the time, and one store holds the sums of both trees.
  void buildTwoRoots(const Gradients& one, const Gradients& other, const std::array<Histogram*, 2>& roots);

 private:
  struct Bundle {
    Rows columns;  // the first is the most significant digit of the shared byte
    std::size_t codes = 1;
  };

  void formBundles();
  void packWords();
  void unbundle(const Bundle& bundle, GradientPair* table, Histogram& histogram) const;

  const BinnedMatrix& matrix_;
  std::size_t bundleLimit_;
  Rows columns_;
  std::vector<std::size_t> offsets_;
  std::size_t size_ = 0;
  std::vector<Bundle> bundles_;
  std::vector<std::vector<std::uint8_t>> words_;
  std::vector<GradientPair> gathered_;
  std::vector<TwoPairs> zipped_;
};

}  // namespace opwise
