#include "learn/imputer.hpp"

#include <Eigen/Eigenvalues>

#include "data/order.hpp"
#include "learn/eigen.hpp"
#include "learn/standardiser.hpp"

namespace opwise {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// MacKay's evidence updates, from the centred cross-products alone. The target's own coefficient comes out as 0.
VectorXd bayesianRidge(MatrixXd products, Index target, double rows) {
  constexpr double kVague = 1e-6;
  const double squares = products(target, target);
  VectorXd withTarget = products.col(target);
  withTarget[target] = 0;
  products.row(target).setZero();
  products.col(target).setZero();
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(products);
  const MatrixXd& basis = solver.eigenvectors();
  const ArrayXd spectrum = solver.eigenvalues().array().max(0);
  const ArrayXd projected = VectorXd(basis.transpose() * withTarget);

  double noisePrecision = 1 / ((std::max(squares, 0.0) / rows) + 2.2e-16);
  double weightPrecision = 1;
  const auto solve = [&] { return VectorXd(projected / (spectrum + (weightPrecision / noisePrecision))); };
  VectorXd previous;
  for (int iteration = 0; iteration < 300; ++iteration) {
    const VectorXd rotated = solve();
    const double residual = squares - (rotated.array() * ((2 * projected) - (spectrum * rotated.array()))).sum();
    const double freedom = (spectrum / (spectrum + (weightPrecision / noisePrecision))).sum();
    weightPrecision = (freedom + (2 * kVague)) / (rotated.squaredNorm() + (2 * kVague));
    noisePrecision = (std::max(rows - freedom, 0.0) + (2 * kVague)) / (std::max(residual, 0.0) + (2 * kVague));
    const VectorXd weights = basis * rotated;
    if (iteration > 0 && (weights - previous).lpNorm<1>() < 1e-3) break;
    previous = weights;
  }
  VectorXd weights = basis * solve();
  weights[target] = 0;
  return weights;
}

}  // namespace

void imputeIteratively(Matrix& training, Matrix& heldOut) {
  const auto width = asIndex(training.columns);
  const auto known = asIndex(training.rows);
  const auto moments = columnMoments(training);
  const auto cell = [&](Index row, Index column) -> float& {
    return row < known ? training(row, column) : heldOut(row - known, column);
  };

  // A patient in each column, centred so that the cross-products lose no digits, with a 1 at the end.
  MatrixXd filled = MatrixXd::Ones(width + 1, known + asIndex(heldOut.rows));
  std::vector<std::vector<Index>> gaps(training.columns);
  double largest = 0;
  for (Index row = 0; row < filled.cols(); ++row) {
    for (Index column = 0; column < width; ++column) {
      const double value = cell(row, column);
      filled(column, row) = std::isnan(value) ? 0 : value - moments[column].mean;
      if (std::isnan(value)) gaps[column].push_back(row);
      if (row < known) largest = std::fmax(largest, std::abs(value));
    }
  }
  MatrixXd products(width + 1, width + 1);
  const auto refresh = [&](Index column) {
    const VectorXd values = filled.row(column).head(known);
    const VectorXd sums = filled.leftCols(known) * values;
    products.row(column) = products.col(column) = sums;
  };
  for (Index column = 0; column <= width; ++column) refresh(column);

  std::vector<double> knownCounts;
  std::ranges::transform(moments, std::back_inserter(knownCounts), &Moments::weight);
  for (int round = 0; round < 10; ++round) {
    VectorXd change = VectorXd::Zero(filled.cols());
    for (const Index column : orderBy(knownCounts, Order::kLargestFirst)) {
      const double rows = knownCounts[column];
      if (gaps[column].empty() || rows < 2) continue;
      MatrixXd observed = products;
      for (const Index row : gaps[column]) {
        if (row < known) observed.noalias() -= filled.col(row) * filled.col(row).transpose();
      }
      const VectorXd means = observed.col(width).head(width) / rows;
      const VectorXd weights = bayesianRidge(
          observed.topLeftCorner(width, width) - (rows * means).lazyProduct(means.transpose()), column, rows);
      for (const Index row : gaps[column]) {
        const double value = means[column] + weights.dot(filled.col(row).head(width) - means);
        change[row] += std::abs(value - std::exchange(filled(column, row), value));
      }
      refresh(column);
    }
    if (change.head(known).maxCoeff() < 1e-3 * largest) break;
  }
  for (Index column = 0; column < width; ++column) {
    for (const Index row : gaps[column])
      cell(row, column) = static_cast<float>(filled(column, row) + moments[column].mean);
  }
}

}  // namespace opwise
