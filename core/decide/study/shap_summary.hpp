#pragma once

#include "decide/method.hpp"

namespace opwise {

// What drives the model across a cohort, for each class. Every figure is of a group, never of one patient's row.
Json summariseShap(const Model& model, const Cohort& cohort, std::uint64_t seed);

}  // namespace opwise
