//go:build !purego

#include "textflag.h"

// START takes the first six arguments of a predictor: its count into CX, its
// residuals and pixels into DI and SI, and three neighbours into R8 to R10. It
// leaves the index of the pixel in AX, and 1 in each byte of Y14.
#define START \
	MOVQ     n+0(FP), CX;         \
	MOVQ     residuals+8(FP), DI; \
	MOVQ     pix+16(FP), SI;      \
	MOVQ     a+24(FP), R8;        \
	MOVQ     b+32(FP), R9;        \
	MOVQ     c+40(FP), R10;       \
	XORQ     AX, AX;              \
	VPCMPEQB Y14, Y14, Y14;       \
	VPABSB   Y14, Y14

// NEXT stores eight results, and goes round again.
#define NEXT(results) \
	VMOVDQU results, (DI)(AX*4); \
	ADDQ    $8, AX;              \
	CMPQ    AX, CX;              \
	JLT     loop;                \
	VZEROUPPER;                  \
	RET

// FINISH is NEXT for the pixels less the guess.
#define FINISH(guess) \
	VMOVDQU (SI)(AX*4), Y13; \
	VPSUBB  guess, Y13, Y13; \
	NEXT(Y13)

// MEAN averages a into b, rounding down where VPAVGB rounds up.
#define MEAN(a, b) \
	VPXOR  a, b, Y13;     \
	VPAVGB a, b, b;       \
	VPAND  Y14, Y13, Y13; \
	VPSUBB Y13, b, b

// SLOPE sets up to a-b and down to b-a, each where it is positive.
#define SLOPE(a, b, up, down) \
	VPSUBUSB b, a, up; \
	VPSUBUSB a, b, down

// APART sums the differences of each pixel's channels into a. Y12 has 1 in each word.
#define APART(b, a) \
	SLOPE(a, b, Y10, Y11); \
	VPOR       Y10, Y11, a; \
	VPMADDUBSW Y14, a, a;   \
	VPMADDWD   Y12, a, a

// func subtractMeanAVX2(n int, residuals, pix, a, b, c, d *uint32)
TEXT ·subtractMeanAVX2(SB), NOSPLIT, $0-56
	MOVQ d+48(FP), R11
	START

loop:
	VMOVDQU (R8)(AX*4), Y0
	VMOVDQU (R10)(AX*4), Y1
	MEAN((R9)(AX*4), Y0)
	MEAN((R11)(AX*4), Y1)
	MEAN(Y1, Y0)
	FINISH(Y0)

// func subtractNearerAVX2(n int, residuals, pix, a, b, c *uint32)
TEXT ·subtractNearerAVX2(SB), NOSPLIT, $0-48
	START
	VPSRLW $8, Y14, Y12

loop:
	VMOVDQU   (R8)(AX*4), Y0
	VMOVDQU   (R9)(AX*4), Y1
	VMOVDQU   (R10)(AX*4), Y2
	VMOVDQA   Y2, Y3
	APART(Y0, Y2)
	APART(Y1, Y3)
	VPCMPGTD  Y3, Y2, Y2
	VPBLENDVB Y2, Y0, Y1, Y0
	FINISH(Y0)

// func subtractGradientAVX2(n int, residuals, pix, a, b, c *uint32)
TEXT ·subtractGradientAVX2(SB), NOSPLIT, $0-48
	START

loop:
	VMOVDQU  (R9)(AX*4), Y1
	VMOVDQU  (R10)(AX*4), Y2
	SLOPE(Y1, Y2, Y3, Y4)
	VPADDUSB (R8)(AX*4), Y3, Y0
	VPSUBUSB Y4, Y0, Y0
	FINISH(Y0)

// func subtractHalfGradientAVX2(n int, residuals, pix, a, b, c *uint32)
TEXT ·subtractHalfGradientAVX2(SB), NOSPLIT, $0-48
	START
	VPXOR Y12, Y12, Y12

loop:
	VMOVDQU  (R8)(AX*4), Y0
	VMOVDQU  (R10)(AX*4), Y2
	MEAN((R9)(AX*4), Y0)
	SLOPE(Y0, Y2, Y3, Y4)
	MEAN(Y12, Y3)
	MEAN(Y12, Y4)
	VPADDUSB Y3, Y0, Y0
	VPSUBUSB Y4, Y0, Y0
	FINISH(Y0)

// func addCostsAVX2(n int, sums, residuals *uint32, small, large *[16]uint8)
TEXT ·addCostsAVX2(SB), NOSPLIT, $0-40
	MOVQ           n+0(FP), CX
	MOVQ           sums+8(FP), DI
	MOVQ           residuals+16(FP), SI
	MOVQ           small+24(FP), AX
	VBROADCASTI128 (AX), Y8
	MOVQ           large+32(FP), AX
	VBROADCASTI128 (AX), Y9
	MOVL           $15, AX
	VMOVD          AX, X10
	VPBROADCASTB   X10, Y10
	MOVL           $127, AX
	VMOVD          AX, X11
	VPBROADCASTB   X11, Y11
	VPXOR          Y12, Y12, Y12

loop:
	VPABSB       (SI), Y0
	VPMINUB      Y11, Y0, Y1
	VPMINUB      Y10, Y0, Y0
	VPSRLW       $3, Y1, Y1
	VPAND        Y10, Y1, Y1
	VPSHUFB      Y0, Y8, Y0
	VPSHUFB      Y1, Y9, Y1
	VPADDB       Y1, Y0, Y0
	VPSADBW      Y12, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	ADDL         AX, (DI)
	ADDQ         $32, SI
	ADDQ         $4, DI
	SUBQ         $8, CX
	JGT          loop
	VZEROUPPER
	RET

// func decorrelateAVX2(n int, out, residuals *uint32, ofGreen, ofRed uint32)
TEXT ·decorrelateAVX2(SB), NOSPLIT, $0-32
	MOVQ         n+0(FP), CX
	MOVQ         out+8(FP), DI
	MOVQ         residuals+16(FP), SI
	MOVL         ofGreen+24(FP), AX
	VMOVD        AX, X8
	VPBROADCASTD X8, Y8
	MOVL         ofRed+28(FP), AX
	VMOVD        AX, X9
	VPBROADCASTD X9, Y9
	VPCMPEQB     Y10, Y10, Y10
	VPSRLW       $8, Y10, Y10  // masks red and blue
	XORQ         AX, AX

loop:
	VMOVDQU  (SI)(AX*4), Y0
	VPANDN   Y0, Y10, Y1
	VPSHUFLW $0xa0, Y1, Y1
	VPSHUFHW $0xa0, Y1, Y1 // green, at the top of both of a pixel's words
	VPMULHW  Y8, Y1, Y1
	VPSLLW   $8, Y0, Y2
	VPMULHW  Y9, Y2, Y2
	VPSRLD   $16, Y2, Y2   // red's share of blue
	VPADDB   Y2, Y1, Y1
	VPAND    Y10, Y1, Y1
	FINISH(Y1)

// func commonLengthAVX2(n int, a, b *uint32) int
TEXT ·commonLengthAVX2(SB), NOSPLIT, $0-32
	MOVQ n+0(FP), CX
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DI
	XORQ AX, AX

loop:
	VMOVDQU   (SI)(AX*4), Y0
	VPCMPEQD  (DI)(AX*4), Y0, Y0
	VMOVMSKPS Y0, BX
	XORL      $0xff, BX
	JNZ       differ
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       loop
	JMP       done

differ:
	BSFL BX, BX
	ADDQ BX, AX

done:
	MOVQ AX, ret+24(FP)
	VZEROUPPER
	RET

// func pickChannelsAVX2(n int, out *uint32, row *byte, picks *[4]uint32, set uint32)
TEXT ·pickChannelsAVX2(SB), NOSPLIT, $0-36
	MOVQ           n+0(FP), CX
	MOVQ           out+8(FP), DI
	MOVQ           row+16(FP), SI
	MOVQ           picks+24(FP), AX
	VBROADCASTI128 (AX), Y8
	VBROADCASTSS   set+32(FP), Y9
	XORQ           AX, AX

loop:
	VMOVDQU (SI)(AX*4), Y0
	VPSHUFB Y8, Y0, Y0
	VPOR    Y9, Y0, Y0
	NEXT(Y0)
