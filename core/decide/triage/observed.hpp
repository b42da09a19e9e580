#pragma once

#include "decide/method.hpp"

namespace opwise {

// How often each of the recipe's listed outcomes, such as readmission, came about.
Json observedRates(const Recipe& recipe, const Cohort& cohort);

// How often the MCID was missed, in bands of the risk that was given.
Json observedByRisk(const Prediction& prediction);

}  // namespace opwise
