#include "learn/layers.hpp"

#include "data/decimal.hpp"
#include "data/error.hpp"
#include "learn/links.hpp"

namespace opwise {

Scores Layers::probabilities(const Matrix& x) const {
  const Matrix standard = standardiser_.apply(x);
  Scores chances(0, layers_.back().rows);
  std::vector<double> inputs;
  std::vector<double> outputs;
  for (std::size_t row = 0; row < x.rows; ++row) {
    inputs.assign(standard.row(row).begin(), standard.row(row).end());
    for (const Matrix& layer : layers_) {
      outputs.resize(layer.rows);
      for (std::size_t unit = 0; unit < layer.rows; ++unit) {
        const auto weights = layer.row(unit);
        const double sum = std::inner_product(inputs.begin(), inputs.end(), weights.begin(), double{weights.back()});
        outputs[unit] = sum;
        if (&layer != &layers_.back()) outputs[unit] = sigmoidUnits_ ? sigmoid(sum) : std::clamp(sum, 0.0, 1e30);
      }
      inputs.swap(outputs);
    }
    softmax(inputs);
    chances.append(inputs);
  }
  return chances;
}

Json Layers::toJson() const {
  Json json = {
      {"type", "layers"}, {"standardiser", standardiser_.toJson()}, {"activation", sigmoidUnits_ ? "sigmoid" : "relu"}};
  for (const Matrix& layer : layers_) {
    Json units;
    for (std::size_t unit = 0; unit < layer.rows; ++unit) {
      for (const float weight : layer.row(unit)) units[unit].push_back(roundToDigits(weight, 6));
    }
    json["layers"].push_back(std::move(units));
  }
  return json;
}

ClassifierPtr networkFromJson(const Json& json, std::size_t features, std::size_t classes) {
  const Standardiser standardiser(json.at("standardiser"), features);
  std::vector<Matrix> layers;
  for (const Json& units : json.at("layers")) {
    Matrix layer(0, (layers.empty() ? standardiser.width() : layers.back().rows) + 1);
    for (const Json& unit : units) {
      const auto weights = boundedNumbers(unit, layer.columns);
      layer.append(std::vector<float>(weights.begin(), weights.end()));
    }
    layers.push_back(std::move(layer));
  }
  requireIntact(!layers.empty() && layers.back().rows == classes, "a model does not fit its recipe");
  return std::make_shared<Layers>(standardiser, std::move(layers), json.at("activation") == "sigmoid");
}

}  // namespace opwise
