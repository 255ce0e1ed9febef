#version 330 core
// WebGL2 wants a fragment shader even when only numbers are read back.
void main() {}
