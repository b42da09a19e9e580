#include "learn/choice_model.hpp"

#include <Eigen/Cholesky>

#include "learn/eigen.hpp"
#include "learn/links.hpp"

namespace opwise {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

struct Expansion {
  double logLikelihood = 0;
  double loss = 0;
  VectorXd gradient;
  MatrixXd hessian;  // its lower half
};

// The unknowns are the weights, then the constants of all options but the first.
Expansion expand(const Choices& choices, const std::vector<WeightPrior>& priors, const VectorXd& point) {
  const auto terms = asIndex(choices.terms.columns);
  const auto options = asIndex(choices.offsets.columns);
  const Index size = point.size();
  Expansion at{0, 0, VectorXd::Zero(size), MatrixXd::Zero(size, size)};
  std::vector<double> chances(options);
  VectorXd mean(size);
  for (std::size_t row = 0; row < choices.chosen.size(); ++row) {
    const double* values = choices.terms.values.data() + (row * options * terms);
    const auto chosen = asIndex(choices.chosen[row]);
    for (Index k = 0; k < options; ++k) {
      chances[k] =
          std::inner_product(values + (k * terms), values + ((k + 1) * terms), point.data(), choices.offsets(row, k));
      if (choices.constants && k > 0) chances[k] += point[terms + k - 1];
    }
    const double chosenScore = chances[chosen];
    at.logLikelihood += chosenScore - softmax(chances);
    mean.setZero();
    for (Index k = 0; k < options; ++k) {
      const double* own = values + (k * terms);
      const double share = chances[k];
      const double error = share - (k == chosen ? 1 : 0);
      const bool constant = choices.constants && k > 0;
      for (Index term = 0; term < terms; ++term) {
        mean[term] += share * own[term];
        at.gradient[term] += error * own[term];
        for (Index other = term; other < terms; ++other) at.hessian(other, term) += share * own[term] * own[other];
        if (constant) at.hessian(terms + k - 1, term) += share * own[term];
      }
      if (!constant) continue;
      mean[terms + k - 1] = share;
      at.gradient[terms + k - 1] += error;
      at.hessian(terms + k - 1, terms + k - 1) += share;
    }
    for (Index first = 0; first < size; ++first) {
      for (Index second = first; second < size; ++second) at.hessian(second, first) -= mean[first] * mean[second];
    }
  }
  at.loss = -at.logLikelihood;
  for (Index unknown = 0; unknown < size; ++unknown) {
    const WeightPrior& prior = priors[unknown];
    const double precision = 1 / (prior.sd * prior.sd);
    at.loss += precision * std::pow(point[unknown] - prior.mean, 2) / 2;
    at.gradient[unknown] += precision * (point[unknown] - prior.mean);
    at.hessian(unknown, unknown) += precision;
  }
  return at;
}

VectorXd solve(const MatrixXd& hessian, const VectorXd& right) { return Eigen::LDLT<MatrixXd>(hessian).solve(right); }

// A weight at its bound stays out of the step while the loss presses it against that bound.
VectorXd newtonStep(Expansion at, const VectorXd& point, const VectorXd& lowest) {
  for (Index unknown = 0; unknown < point.size(); ++unknown) {
    if (point[unknown] > lowest[unknown] + 1e-10 || at.gradient[unknown] < 0) continue;
    at.hessian.row(unknown).setZero();
    at.hessian.col(unknown).setZero();
    at.hessian(unknown, unknown) = 1;
    at.gradient[unknown] = 0;
  }
  return -solve(at.hessian, at.gradient);
}

}  // namespace

ChoiceFit fitChoices(const Choices& choices, const std::vector<WeightPrior>& termPriors) {
  const std::size_t terms = choices.terms.columns;
  std::vector<WeightPrior> priors = termPriors;
  priors.resize(terms);
  // Wide, but enough to keep finite the constant of an option that nobody chose.
  if (choices.constants) priors.resize(terms + choices.offsets.columns - 1, {.sd = 1000});
  VectorXd point(priors.size());
  VectorXd lowest(priors.size());
  for (Index unknown = 0; unknown < point.size(); ++unknown) {
    lowest[unknown] = priors[unknown].lowest;
    point[unknown] = std::max(priors[unknown].mean, lowest[unknown]);
  }

  Expansion at = expand(choices, priors, point);
  for (int iteration = 0; iteration < 100 && point.size() > 0; ++iteration) {
    VectorXd step = newtonStep(at, point, lowest);
    if (!(-at.gradient.dot(step) > 1e-12 * (1 + at.loss))) break;
    Expansion next = expand(choices, priors, (point + step).cwiseMax(lowest));
    for (int halvings = 0; !(next.loss < at.loss) && halvings < 40; ++halvings) {
      step /= 2;
      next = expand(choices, priors, (point + step).cwiseMax(lowest));
    }
    if (!(next.loss < at.loss)) break;
    point = (point + step).cwiseMax(lowest);
    at = std::move(next);
  }

  ChoiceFit fit{{point.data(), point.data() + terms},
                std::vector<double>(choices.offsets.columns),
                Scores(0, terms),
                at.logLikelihood};
  std::copy(point.data() + terms, point.data() + point.size(), fit.constants.begin() + 1);
  for (std::size_t term = 0; term < terms; ++term) {
    const VectorXd column = solve(at.hessian, VectorXd::Unit(point.size(), asIndex(term)));
    fit.covariance.append({column.data(), terms});
  }
  return fit;
}

}  // namespace opwise
