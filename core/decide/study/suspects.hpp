#pragma once

#include <string>
#include <vector>

#include "data/splits.hpp"

namespace opwise {

bool namedLikeId(const std::string& header);
bool namedLikeOutcome(const std::string& header);

// Whole numbers that never repeat and nearly fill their range, as a counter gives.
bool countsLikeId(std::vector<float> values);

// The column alone all but settles the class.
bool givesAwayLabel(const std::vector<float>& values, const Labels& labels, std::size_t classes);

}  // namespace opwise
