#pragma once

#include "decide/method.hpp"
#include "validate/intervals.hpp"

namespace opwise {

// Figures by sex, age, site and period, for those that the table has.
Json evaluateSubgroups(const Schema& schema, const Cohort& cohort, const Prediction& prediction,
                       const Resampling& resampling);

}  // namespace opwise
