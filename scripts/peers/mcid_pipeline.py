"""The MCID paper's nested search in scikit-learn, imbalanced-learn and XGBoost, over the given candidates."""

import json
import time
from typing import Any

import numpy as np
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import Pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn import metrics
from sklearn.base import clone
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.preprocessing import StandardScaler
from timing import read_floats, read_request
from xgboost import XGBClassifier

NAMES = {"eta": "learning_rate", "rounds": "n_estimators"}
FEWEST_COVERED = 20

request = read_request()
x, test_x = (read_floats(request[name], request["columns"]) for name in ("x", "testX"))
labels, test_labels = (read_floats(request[name]) for name in ("labels", "testLabels"))


def params_of(candidate: dict[str, float]) -> dict[str, float]:
    return {f"boost__{NAMES.get(name, name)}": value for name, value in candidate.items()}


def search_for(strategy: str) -> GridSearchCV:
    weight = float((labels == 0).sum() / labels.sum()) if strategy == "weights" else 1
    samplers = {"smote": SMOTE(random_state=0), "undersample": RandomUnderSampler(random_state=0)}
    pipeline = Pipeline(
        [
            ("impute", IterativeImputer(random_state=0)),
            ("scale", StandardScaler() if strategy == "smote" else "passthrough"),
            ("sample", samplers.get(strategy, "passthrough")),
            ("boost", XGBClassifier(n_jobs=1, scale_pos_weight=weight)),
        ]
    )
    grid = [{name: [value] for name, value in params_of(candidate).items()} for candidate in request["candidates"]]
    return GridSearchCV(pipeline, grid, scoring="f1", cv=StratifiedKFold(9, shuffle=True, random_state=0), n_jobs=2)


def table_six(model: Pipeline) -> dict[str, float]:
    scores = model.predict_proba(test_x)[:, 1]
    covered = (scores <= 0.25) | (scores >= 0.75)
    figures = {"allRows": metrics.roc_auc_score(test_labels, scores), "coverage": float(covered.mean())}
    truth, calls = test_labels[covered], scores[covered] >= 0.75
    if covered.sum() < FEWEST_COVERED or len(np.unique(truth)) < 2:
        return figures
    return figures | {
        "balancedAccuracy": metrics.balanced_accuracy_score(truth, calls),
        "weightedF1": metrics.f1_score(truth, calls, average="weighted"),
        "auroc": metrics.roc_auc_score(truth, scores[covered]),
    }


def run(strategy: str) -> tuple[float, GridSearchCV]:
    outer = cross_val_score(search_for(strategy), x, labels, cv=StratifiedKFold(6, shuffle=True, random_state=0))
    return float(outer.mean()), search_for(strategy).fit(x, labels)


def describe(outer_f1: float, search: GridSearchCV, our_winner: dict[str, float]) -> dict[str, Any]:
    def refit(params: dict[str, float]) -> dict[str, float]:
        return table_six(clone(search.estimator).set_params(**params).fit(x, labels))

    results = search.cv_results_
    standard_error = results["std_test_score"][search.best_index_] / np.sqrt(search.n_splits_ - 1)
    tied = np.flatnonzero(results["mean_test_score"] >= search.best_score_ - standard_error)
    return {
        "ownWinner": {"outerF1": outer_f1, **table_six(search.best_estimator_)},
        "ourWinner": refit(params_of(our_winner)),
        "innerF1": results["mean_test_score"].tolist(),
        "standardError": standard_error,
        "tiedCoverages": [refit(results["params"][at])["coverage"] for at in tied],
    }


start = time.perf_counter()
searches = [run(strategy) for strategy in request["strategies"]]
seconds = time.perf_counter() - start
figures = [describe(*search, winner) for search, winner in zip(searches, request["winners"], strict=True)]
print(json.dumps({"seconds": seconds, "figures": figures}))
