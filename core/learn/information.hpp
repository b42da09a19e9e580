#pragma once

#include "learn/examples.hpp"

namespace opwise {

// The mutual information of a table of counts' rows and columns, as a share of the entropy of its rows.
// For a confusion matrix with the true classes in its rows, this is the RCI. NaN when there is one class.
double relativeInformation(const Scores& counts);

// The same for the classes against a column cut into up to ten bins of equal frequency, and one for unknown.
double informationGain(const std::vector<float>& values, const Labels& labels, std::size_t classes);

Rows mostInformativeColumns(const Examples& examples, std::size_t count);

}  // namespace opwise
