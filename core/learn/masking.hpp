#pragma once

#include "learn/examples.hpp"

namespace opwise {

// Adds copies of rows with some optional fields made unknown. A model that has seen these answers for an unknown
// field with the average over patients like this one, instead of following a branch chosen by chance.
void addMaskedCopies(Examples& examples, float weight, Random random, std::size_t copies);

// One for each row, up to a limit.
void addMaskedCopies(Examples& examples, float weight, Random random);

}  // namespace opwise
