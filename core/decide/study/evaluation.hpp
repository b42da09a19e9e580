#pragma once

#include "decide/method.hpp"

namespace opwise {

// How a model does on rows that it has not seen: the verdict, figures with intervals, curves and subgroups.
Json evaluate(const Model& model, const Cohort& cohort, std::uint64_t seed);

// What drives the model across a cohort, for each class. Every figure is of a group, never of one patient's row.
Json summariseShap(const Model& model, const Cohort& cohort, std::uint64_t seed);

}  // namespace opwise
