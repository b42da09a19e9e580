#pragma once

#include <deque>

#include "learn/eigen.hpp"

namespace opwise {

// Limited-memory BFGS with backtracking, for a smooth convex loss that also writes its gradient.
template <class Loss>
Eigen::VectorXd minimise(Loss loss, Eigen::VectorXd point) {
  using Eigen::VectorXd;
  constexpr std::size_t kMemory = 20;
  struct Step {
    VectorXd move;
    VectorXd turn;
    double curvature;
    double share;
  };
  std::deque<Step> steps;
  VectorXd gradient(point.size());
  VectorXd nextGradient(point.size());
  double value = loss(point, gradient);
  for (int iteration = 0; iteration < 500 && gradient.cwiseAbs().maxCoeff() > 1e-5; ++iteration) {
    VectorXd direction = -gradient;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      step->share = step->move.dot(direction) / step->curvature;
      direction -= step->share * step->turn;
    }
    if (!steps.empty()) direction *= steps.back().curvature / steps.back().turn.squaredNorm();
    for (const Step& step : steps) direction += (step.share - (step.turn.dot(direction) / step.curvature)) * step.move;
    double next = loss(point + direction, nextGradient);
    for (int halvings = 0; !(next <= value + (1e-4 * gradient.dot(direction))); ++halvings) {
      if (halvings == 8) return point;  // the loss is as flat as floats can tell
      direction /= 2;
      next = loss(point + direction, nextGradient);
    }
    const double curvature = direction.dot(nextGradient - gradient);
    if (curvature > 1e-18) steps.push_back({direction, nextGradient - gradient, curvature, 0});
    if (steps.size() > kMemory) steps.pop_front();
    point += direction;
    gradient.swap(nextGradient);
    value = next;
  }
  return point;
}

}  // namespace opwise
