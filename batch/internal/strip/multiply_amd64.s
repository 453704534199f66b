//go:build !purego

#include "textflag.h"

#define REPEAT(value, X) \
	MOVL   $value, AX \
	MOVQ   AX, X      \
	PSHUFL $0, X, X

// SCALE takes two pixels with a channel in each word. Adding 128 and keeping
// the top half of the product with 257 divides by 255, rounding to nearest.
#define SCALE(X) \
	PSHUFLW $0xff, X, X2  \
	PSHUFHW $0xff, X2, X2 \
	POR     X5, X         \
	PMULLW  X2, X         \
	PADDW   X6, X         \
	PMULHUW X7, X

// func multiplyFours(pix []byte)
TEXT ·multiplyFours(SB), NOSPLIT, $0-24
	MOVQ pix_base+0(FP), SI
	MOVQ pix_len+8(FP), CX
	PXOR X4, X4
	MOVQ $0x00ff000000000000, AX // 255 in place of alpha, which so keeps its value
	MOVQ AX, X5
	PUNPCKLQDQ X5, X5
	REPEAT(0x00800080, X6)
	REPEAT(0x01010101, X7)

next:
	SUBQ      $16, CX
	JLT       done
	MOVOU     (SI), X0
	MOVO      X0, X1
	PUNPCKLBW X4, X0
	PUNPCKHBW X4, X1
	SCALE(X0)
	SCALE(X1)
	PACKUSWB  X1, X0
	MOVOU     X0, (SI)
	ADDQ      $16, SI
	JMP       next

done:
	RET
