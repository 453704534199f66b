// WITHOUT_AVX2 hands the call to a function's portable twin.
#define WITHOUT_AVX2(portable) \
	CMPB ·hasAVX2(SB), $0; \
	JNE  2(PC);            \
	JMP  portable(SB)

// WORDS fills y with a constant, by way of AX and x, which is y's lower half.
#define WORDS(value, x, y) \
	MOVL         $(value), AX; \
	VMOVD        AX, x;        \
	VPBROADCASTW x, y
