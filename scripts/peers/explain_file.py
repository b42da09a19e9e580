"""What `opwise run knee FILE --json` does, in pandas and XGBoost: risk, zone, expected score and SHAP for each row."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import xgboost
from timing import read_request

BEFORE, AFTER = (f"Knee Replacement {when}-Op Q Score" for when in ("Pre", "Post"))
UNUSED = "Post-Op|Provider|Procedure|Year|EQ5D|Assisted By"

request = read_request()
folder = Path(request["folder"])


def read_inputs(path: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = pd.read_csv(path, na_values="*", dtype={"Age Band": "str"})
    table["Age Band"] = pd.to_numeric(table["Age Band"].str[:2])
    inputs = table.loc[:, ~table.columns.str.contains(UNUSED)]
    return inputs.mask(inputs.isin([9, 999])).assign(**{BEFORE: table[BEFORE]}), table


def train() -> None:
    inputs, table = read_inputs(request["file"])
    known = table[BEFORE].notna() & table[AFTER].notna()
    missed = (table[AFTER] - table[BEFORE] < 7)[known]
    risk = {"objective": "binary:logistic", "max_depth": 5, "eta": 0.05, "min_child_weight": 5, "subsample": 0.7}
    score = {"objective": "reg:quantileerror", "quantile_alpha": [0.1, 0.5, 0.9], "max_depth": 3, "eta": 0.15}
    xgboost.train(risk, xgboost.DMatrix(inputs[known], missed), request["rounds"]).save_model(folder / "risk.json")
    xgboost.train(score, xgboost.DMatrix(inputs[known], table[AFTER][known]), 100).save_model(folder / "score.json")


def explain(path: str) -> None:
    inputs, _ = read_inputs(path)
    rows = xgboost.DMatrix(inputs)
    parts = xgboost.Booster(model_file=folder / "risk.json").predict(rows, pred_contribs=True)
    results = pd.DataFrame(parts, columns=[*inputs.columns, "baseline"])
    results["risk"] = 1 / (1 + np.exp(-parts.sum(axis=1)))
    results["zone"] = pd.cut(results["risk"], [0, 0.25, 0.75, 1], labels=["likely", "uncertain", "unlikely"])
    results[["low", "median", "high"]] = xgboost.Booster(model_file=folder / "score.json").predict(rows).round()
    results.to_json(sys.stdout, orient="records")


if sys.argv[2] == "train":
    train()
else:
    explain(sys.argv[2])
