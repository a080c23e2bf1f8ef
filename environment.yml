# What `npm run build` needs. scripts/lib/toolchain.mjs creates it in the user's cache folder.
name: irpad
channels:
  - conda-forge
  - nodefaults
dependencies:
  # conda-forge's 4.0.9 fails from -O2 up, as its binaryen is too old.
  - emscripten=3.1.58=*_5
  - cmake>=3.25
  - ninja
  - libboost-headers>=1.84
  - unordered_dense>=4.4
