//go:build !purego

#include "textflag.h"

// ON_SCREEN multiplies pixels of four words by their alpha, as OnScreen does.
#define ON_SCREEN(pixels) \
	VPSHUFLW $0xff, pixels, Y6;           \
	VPSHUFHW $0xff, Y6, Y6;               \
	VPMULLW  pixels, Y6, Y6;              \
	VPADDW   Y13, Y6, Y6;                 \
	VPMULHUW Y14, Y6, Y6;                 \
	VPBLENDW $0x88, pixels, Y6, pixels

// ADD_SQUARES adds the squared errors of four pixels to Y8.
#define ADD_SQUARES(offset) \
	VPMOVZXBW offset(SI), Y0; \
	VPMOVZXBW offset(DI), Y1; \
	ON_SCREEN(Y0);            \
	ON_SCREEN(Y1);            \
	VPSUBW    Y1, Y0, Y0;     \
	VPMADDWD  Y0, Y0, Y0;     \
	VPADDD    Y0, Y8, Y8

// func measureAVX2(want, got *byte, n int) (squares, clearPixels uint32)
TEXT ·measureAVX2(SB), NOSPLIT, $0-32
	MOVQ         want+0(FP), SI
	MOVQ         got+8(FP), DI
	MOVQ         n+16(FP), CX
	MOVL         $128, AX
	VMOVD        AX, X13
	VPBROADCASTW X13, Y13
	MOVL         $257, AX
	VMOVD        AX, X14
	VPBROADCASTW X14, Y14
	VPXOR        Y8, Y8, Y8
	VPXOR        Y9, Y9, Y9
	VPXOR        Y10, Y10, Y10

loop:
	ADD_SQUARES(0)
	ADD_SQUARES(16)
	VMOVDQU  (SI), Y0
	VPSRLD   $24, Y0, Y0
	VPCMPEQD Y10, Y0, Y0
	VPSUBD   Y0, Y9, Y9
	ADDQ     $32, SI
	ADDQ     $32, DI
	SUBQ     $32, CX
	JGT      loop

	VPHADDD      Y9, Y8, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	VPEXTRD      $1, X0, BX
	MOVL         AX, squares+24(FP)
	MOVL         BX, clearPixels+28(FP)
	VZEROUPPER
	RET
