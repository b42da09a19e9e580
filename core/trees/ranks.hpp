#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace opwise {

// For each value, how many of the sorted edges are at or below it; 0 for NaN. Sizes are multiples of 16.
void rankValues(std::span<const float> edges, std::span<const float> values, std::uint32_t* ranks);

// A radix sort. The values hold no NaN.
void sortValues(std::vector<float>& values);

}  // namespace opwise
