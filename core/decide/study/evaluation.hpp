#pragma once

#include "decide/method.hpp"

namespace opwise {

// How a model does on rows that it has not seen: the verdict, figures with intervals, curves and subgroups.
Json evaluate(const Model& model, const Cohort& cohort, std::uint64_t seed);

}  // namespace opwise
