"""Times native XGBoost and LightGBM on one table, on one thread."""

import json

import lightgbm
import xgboost
from sklearn.metrics import log_loss
from timing import best_seconds, read_floats, read_request

request = read_request()
x = read_floats(request["x"], request["columns"])
labels = read_floats(request["labels"])
params = request["params"]
rounds = params.pop("rounds")


def train_xgboost() -> xgboost.Booster:
    rows = xgboost.QuantileDMatrix(x, labels, nthread=1)
    return xgboost.train({**params, "tree_method": "hist", "nthread": 1}, rows, rounds)


def train_lightgbm() -> lightgbm.Booster:
    same_trees = {
        "objective": "multiclass" if "num_class" in params else "binary",
        "num_class": params.get("num_class", 1),
        "learning_rate": params["eta"],
        "max_depth": params["max_depth"],
        "num_leaves": 2 ** params["max_depth"],
        "lambda_l2": 1,
        "min_data_in_leaf": 1,
        "min_sum_hessian_in_leaf": params.get("min_child_weight", 1),
        "feature_fraction": params.get("colsample_bytree", 1),
        "bagging_fraction": params.get("subsample", 1),
        "bagging_freq": 1,
        "num_threads": 1,
        "verbosity": -1,
    }
    return lightgbm.train(same_trees, lightgbm.Dataset(x, labels), rounds)


def explain(rows: int) -> object:
    return booster.predict(xgboost.DMatrix(x[:rows], nthread=1), pred_contribs=True)


training = {"XGBoost": best_seconds(train_xgboost), "LightGBM": best_seconds(train_lightgbm)}
booster = train_xgboost()
booster.save_model(request["model"])
test_chances = booster.inplace_predict(read_floats(request["testX"], request["columns"]))
times = {
    "training": min(training.values()),
    "fasterPeer": min(training, key=lambda peer: training[peer]),
    "logLoss": log_loss(read_floats(request["testLabels"]), test_chances),
    "scoring": best_seconds(lambda: booster.inplace_predict(x, predict_type="margin")),
    "shap": best_seconds(lambda: explain(request["explainedRows"])),
    # The contributions add up to the score, so XGBoost needs only the one call.
    "onePatient": best_seconds(lambda: explain(1)),
}
print(json.dumps(times))
