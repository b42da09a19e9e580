#include "trees/ranks.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "trees/lanes.hpp"

namespace opwise {

void sortValues(std::vector<float>& values) {
  if (values.size() < 64) {
    std::ranges::sort(values);
    return;
  }
  const auto keyOf = [](float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits ^ ((0U - (bits >> 31U)) | 0x80000000U);
  };
  std::array<std::array<std::uint32_t, 256>, 4> starts{};
  for (const float value : values) {
    for (unsigned digit = 0; digit < 4; ++digit) ++starts[digit][(keyOf(value) >> (8 * digit)) & 255U];
  }
  std::vector<float> spare(values.size());
  for (unsigned digit = 0; digit < 4; ++digit) {
    std::exclusive_scan(starts[digit].begin(), starts[digit].end(), starts[digit].begin(), 0U);
    for (const float value : values) spare[starts[digit][(keyOf(value) >> (8 * digit)) & 255U]++] = value;
    values.swap(spare);
  }
}

void rankValues(std::span<const float> edges, std::span<const float> values, std::uint32_t* ranks) {
  if (edges.size() <= 32) {
    for (std::size_t at = 0; at < values.size(); at += 8) {
      const auto first = lanes::load(&values[at]);
      const auto second = lanes::load(&values[at + 4]);
      lanes::Ints firstRanks{};
      lanes::Ints secondRanks{};
      for (const float edge : edges) {
        firstRanks -= first >= edge;
        secondRanks -= second >= edge;
      }
      lanes::store(ranks + at, firstRanks);
      lanes::store(ranks + at + 4, secondRanks);
    }
    return;
  }
  // Binary searches advance in step, so that none waits for its own last comparison.
  std::fill_n(ranks, values.size(), 0);
  for (std::size_t left = edges.size() + 1; left > 1;) {
    const std::size_t half = left / 2;
    const float* middle = &edges[half - 1];
    for (std::size_t at = 0; at < values.size(); at += 4) {
      const lanes::Floats pivots{middle[ranks[at]], middle[ranks[at + 1]], middle[ranks[at + 2]],
                                 middle[ranks[at + 3]]};
      const lanes::Ints step = (lanes::load(&values[at]) >= pivots) & static_cast<std::int32_t>(half);
      lanes::store(ranks + at, lanes::load<lanes::Ints>(ranks + at) + step);
    }
    left -= half;
  }
}

}  // namespace opwise
