# What the native tests and the linters need. scripts/lib/toolchain.mjs creates it in the user's cache folder.
name: irpad-checks
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=19.1.7
  - compiler-rt=19.1.7
  - lld=19.1.7
  - llvm-tools=19.1.7
  - clang-format=19.1.7
  - clang-tools=19.1.7
  - gtest>=1.14
  - cmake>=3.25
  - ninja
  - libboost-headers>=1.84
  - unordered_dense>=4.4
