"""Self-play and gradients in C, for training alone. It needs GCC or Clang, as `cc`."""
