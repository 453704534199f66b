//go:build !purego

#include "textflag.h"

// func maskVisibleSSE2(row *byte, mask *uint64, groups int)
TEXT ·maskVisibleSSE2(SB), NOSPLIT, $0-24
	MOVQ row+0(FP), SI
	MOVQ mask+8(FP), DI
	MOVQ groups+16(FP), CX
	PXOR X7, X7

loop:
	MOVOU   (SI), X0
	MOVOU   16(SI), X1
	MOVO    X0, X2
	MOVO    X1, X3
	PSRLL   $24, X2
	PSRLL   $24, X3
	PCMPGTL X7, X2 // all ones where alpha is above 0
	PCMPGTL X7, X3
	PAND    X2, X0
	PAND    X3, X1
	MOVOU   X0, (SI)
	MOVOU   X1, 16(SI)

	PACKSSLW X3, X2
	PACKSSWB X2, X2
	PMOVMSKB X2, AX
	MOVB     AX, (DI)

	ADDQ $32, SI
	INCQ DI
	DECQ CX
	JNZ  loop
	RET
