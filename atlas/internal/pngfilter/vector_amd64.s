//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SWITCH jumps to the label of a filter, or falls through for Paeth.
#define SWITCH(filter) \
	CMPL filter, $const_Up;      \
	JLT  sub;                    \
	JEQ  up;                     \
	CMPL filter, $const_Average; \
	JEQ  average

// PAETH is the function paeth on 16-bit lanes. It leaves the prediction in
// left, and spoils corner and the last three registers.
#define PAETH(left, above, corner, pivot, low, high) \
	VPADDW    corner, corner, pivot;     \
	VPSUBW    above, corner, low;        \
	VPADDW    low, pivot, pivot;         \
	VPSUBW    left, pivot, pivot;        \
	VPMINSW   left, above, low;          \
	VPMAXSW   left, above, high;         \
	VPCMPGTW  pivot, high, left;         \
	VPCMPGTW  low, pivot, pivot;         \
	VPBLENDVB left, corner, low, corner; \
	VPBLENDVB pivot, corner, high, left

// STORE16 subtracts the prediction in X0 from 16 bytes of the row, and goes on
// to the next 16. The last 16 of a row overlap those before.
#define STORE16(loop) \
	VMOVDQU (SI)(AX*1), X1; \
	VPSUBB  X0, X1, X1;     \
	VMOVDQU X1, (DI)(AX*1); \
	ADDQ    $16, AX;        \
	CMPQ    AX, CX;         \
	JLE     loop;           \
	LEAQ    -16(AX), DX;    \
	MOVQ    CX, AX;         \
	CMPQ    DX, CX;         \
	JNE     loop;           \
	VZEROUPPER;             \
	RET

// func applyAVX2(f Filter, dst, row, above *byte, length int)
TEXT ·applyAVX2(SB), NOSPLIT, $0-40
	MOVBLZX f+0(FP), DX
	MOVQ    dst+8(FP), DI
	MOVQ    row+16(FP), SI
	MOVQ    above+24(FP), BX
	MOVQ    length+32(FP), CX
	SUBQ    $16, CX
	MOVQ    $4, AX
	SWITCH(DX)

paeth:
	VPMOVZXBW    -4(SI)(AX*1), Y0
	VPMOVZXBW    (BX)(AX*1), Y1
	VPMOVZXBW    -4(BX)(AX*1), Y2
	PAETH(Y0, Y1, Y2, Y3, Y4, Y5)
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	STORE16(paeth)

sub:
	VMOVDQU -4(SI)(AX*1), X0
	STORE16(sub)

up:
	VMOVDQU (BX)(AX*1), X0
	STORE16(up)

average:
	// VPAVGB rounds up, so on complements it rounds down.
	VPCMPEQB X2, X2, X2
	VPXOR    -4(SI)(AX*1), X2, X0
	VPXOR    (BX)(AX*1), X2, X1
	VPAVGB   X1, X0, X0
	VPXOR    X2, X0, X0
	STORE16(average)

// STOREPIXEL adds the prediction in X0's 16-bit lanes to one pixel, which it
// leaves there, and goes on to the next. It stores 8 bytes whatever the step:
// those past the pixel are rubbish, which the following pixels overwrite.
#define STOREPIXEL(loop) \
	VPMOVZXBW (SI)(AX*1), X3; \
	VPADDB    X3, X0, X0;     \
	VPACKUSWB X0, X0, X3;     \
	VMOVQ     X3, (DI)(AX*1); \
	ADDQ      R8, AX;         \
	CMPQ      AX, CX;         \
	JLE       loop;           \
	JMP       done

// func undoAVX2(f Filter, dst, src, above *byte, length, step int) (done int)
TEXT ·undoAVX2(SB), NOSPLIT, $0-56
	MOVBLZX   f+0(FP), DX
	MOVQ      dst+8(FP), DI
	MOVQ      src+16(FP), SI
	MOVQ      above+24(FP), BX
	MOVQ      length+32(FP), CX
	MOVQ      step+40(FP), R8
	SUBQ      $8, CX
	MOVQ      R8, AX
	NEGQ      AX
	VPMOVZXBW (DI)(AX*1), X0 // left
	VPMOVZXBW (BX)(AX*1), X1 // above it
	XORL      AX, AX
	SWITCH(DX)

paeth:
	VMOVDQA   X1, X2
	VPMOVZXBW (BX)(AX*1), X1
	PAETH(X0, X1, X2, X3, X4, X5)
	STOREPIXEL(paeth)

sub:
	STOREPIXEL(sub)

average:
	VPMOVZXBW (BX)(AX*1), X1
	VPADDW    X1, X0, X0
	VPSRLW    $1, X0, X0
	STOREPIXEL(average)

up:
	VMOVQ  (SI)(AX*1), X0
	VMOVQ  (BX)(AX*1), X1
	VPADDB X1, X0, X0
	VMOVQ  X0, (DI)(AX*1)
	ADDQ   $8, AX
	CMPQ   AX, CX
	JLE    up

done:
	MOVQ AX, done+48(FP)
	RET
