// A splat is flat on the screen, so its offsets need no perspective. Telling
// software GL so saves it a division at every pixel. WebGL lacks the word.
#ifdef SOFTWARE
#define LINEAR noperspective
#else
#define LINEAR
#endif
