#pragma once

#include "learn/eigen.hpp"

namespace opwise {

// Turns rows × classes scores into the slopes of their weighted log loss, and returns that loss.
double scoresToErrors(Eigen::MatrixXf& scores, std::span<const std::uint32_t> labels, const Eigen::ArrayXf& weights);

}  // namespace opwise
