# What builds and checks the wheel, on the oldest Python that it supports. scripts/lib/toolchain.mjs creates it.
name: irpad-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.10
  - pip
  - hatchling
  - mypy=1
  - ruff=0.14
