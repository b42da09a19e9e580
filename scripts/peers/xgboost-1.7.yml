name: opwise-xgboost-1.7
channels:
  - conda-forge
dependencies:
  - python=3.10
  - py-xgboost=1.7.6=cpu*
  - numpy<2
  - setuptools<80
