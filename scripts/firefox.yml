name: opwise-firefox
channels:
  - conda-forge
dependencies:
  - firefox>=140
