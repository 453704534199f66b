//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// This is the twin of findBest in sieve.go, which explains it.

// ADD_TRIPLE adds the sums for triple t to Y0 and Y1. Its members are the lowest
// three bits of Y2, which is all that VPERMD reads.
#define ADD_TRIPLE(t) \
	VPERMD (sieve_triples+64*t)(DI), Y2, Y3;    \
	VPERMD (sieve_triples+64*t+32)(DI), Y2, Y4; \
	VPSRLD $3, Y2, Y2;                          \
	VPADDD Y3, Y0, Y0;                          \
	VPADDD Y4, Y1, Y1

#define ADD_HALF(half) \
	VMOVDQU (subsetGroup_members+32*half)(SI), Y2; \
	ADD_TRIPLE((6*half));                          \
	ADD_TRIPLE((6*half+1));                        \
	ADD_TRIPLE((6*half+2));                        \
	ADD_TRIPLE((6*half+3));                        \
	ADD_TRIPLE((6*half+4));                        \
	ADD_TRIPLE((6*half+5))

// ADD_GAIN adds subsetGain to Y8, and moves on to the next subset. It spoils
// its arguments.
#define ADD_GAIN(first, second) \
	VPSLLD    $16, first, Y2;                      \
	VCVTDQ2PS first, first;                        \
	VCVTDQ2PS Y2, Y2;                              \
	VMULPS    subsetGroup_perPoint(SI), first, Y3; \
	VMULPS    subsetGroup_perPoint(SI), Y2, Y4;    \
	VMULPS    Y3, first, first;                    \
	VMULPS    Y2, Y4, Y4;                          \
	VMULPS    Y2, Y3, Y3;                          \
	VPSLLD    $16, second, Y2;                     \
	VCVTDQ2PS second, second;                      \
	VCVTDQ2PS Y2, Y2;                              \
	VSUBPS    Y4, first, Y5;                       \
	VSUBPS    Y5, second, second;                  \
	VADDPS    Y3, Y3, Y3;                          \
	VSUBPS    Y3, Y2, Y2;                          \
	VMULPS    second, second, second;              \
	VMULPS    Y2, Y2, Y2;                          \
	VADDPS    Y2, second, second;                  \
	VSQRTPS   second, second;                      \
	VMULPS    Y12, second, second;                 \
	VADDPS    Y4, first, first;                    \
	VADDPS    second, first, first;                \
	VADDPS    first, Y8, Y8;                       \
	ADDQ      $subsetGroup__size, SI

// func findBestVector(s *sieve, best *[8]uint32, groups []subsetGroup, subsets int, share float32)
TEXT ·findBestVector(SB), NOSPLIT, $0-52
	MOVQ         s+0(FP), DI
	MOVQ         groups_base+16(FP), SI
	MOVQ         groups_len+24(FP), CX
	MOVQ         subsets+40(FP), DX
	VBROADCASTSS share+48(FP), Y12
	VPCMPEQD     Y13, Y13, Y13         // -1
	VPSLLD       $7, Y13, Y11          // all but groupMask
	VPXOR        Y10, Y10, Y10         // the group's number
	VPXOR        Y9, Y9, Y9            // best

group:
	VPBROADCASTD sieve_total(DI), Y6     // Y6 and Y7: rest
	VPBROADCASTD (sieve_total+4)(DI), Y7
	VXORPS       Y8, Y8, Y8              // gain
	LEAQ         -1(DX), BX

subset:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	ADD_HALF(0)
	CMPQ  sieve_halves(DI), $1
	JEQ   summed
	ADD_HALF(1)

summed:
	VPSUBD Y0, Y6, Y6
	VPSUBD Y1, Y7, Y7
	ADD_GAIN(Y0, Y1)
	DECQ   BX
	JNZ    subset

	ADD_GAIN(Y6, Y7)
	VPAND   Y11, Y8, Y8
	VPOR    Y10, Y8, Y8
	VPMAXUD Y8, Y9, Y9
	VPSUBD  Y13, Y10, Y10
	SUBQ    DX, CX
	JNZ     group

	MOVQ    best+8(FP), AX
	VMOVDQU Y9, (AX)
	VZEROUPPER
	RET
