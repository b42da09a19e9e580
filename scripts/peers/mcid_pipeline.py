"""The MCID paper's nested search in scikit-learn, imbalanced-learn and XGBoost, over the given candidates."""

import json
import time
from typing import Any

import numpy as np
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import Pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn import metrics
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from timing import Floats, read_floats, read_request
from xgboost import XGBClassifier

NAMES = {"eta": "learning_rate", "rounds": "n_estimators"}

request = read_request()
x, test_x = (read_floats(request[name], request["columns"]) for name in ("x", "testX"))
labels, test_labels = (read_floats(request[name]) for name in ("labels", "testLabels"))


def search_for(strategy: str) -> GridSearchCV:
    weight = float((labels == 0).sum() / labels.sum()) if strategy == "weights" else 1
    samplers = {"smote": SMOTE(random_state=0), "undersample": RandomUnderSampler(random_state=0)}
    pipeline = Pipeline(
        [
            ("impute", IterativeImputer(random_state=0)),
            ("sample", samplers.get(strategy, "passthrough")),
            ("boost", XGBClassifier(n_jobs=1, scale_pos_weight=weight)),
        ]
    )
    grid = [
        {f"boost__{NAMES.get(name, name)}": [value] for name, value in candidate.items()}
        for candidate in request["candidates"]
    ]
    return GridSearchCV(pipeline, grid, scoring="f1", cv=StratifiedKFold(9, shuffle=True, random_state=0), n_jobs=2)


def table_six(scores: Floats) -> dict[str, float]:
    covered = (scores <= 0.25) | (scores >= 0.75)
    truth, calls = test_labels[covered], scores[covered] >= 0.75
    both_classes = len(np.unique(truth)) == 2
    return {
        "allRows": metrics.roc_auc_score(test_labels, scores),
        "coverage": float(covered.mean()),
        "balancedAccuracy": metrics.balanced_accuracy_score(truth, calls) if both_classes else -1,
        "weightedF1": metrics.f1_score(truth, calls, average="weighted") if both_classes else -1,
        "auroc": metrics.roc_auc_score(truth, scores[covered]) if both_classes else -1,
    }


def run(strategy: str) -> dict[str, Any]:
    outer = cross_val_score(search_for(strategy), x, labels, cv=StratifiedKFold(6, shuffle=True, random_state=0))
    scores = search_for(strategy).fit(x, labels).predict_proba(test_x)[:, 1]
    return {"outerF1": float(outer.mean()), **table_six(scores)}


start = time.perf_counter()
figures = {strategy: run(strategy) for strategy in request["strategies"]}
print(json.dumps({"seconds": time.perf_counter() - start, "figures": figures}))
