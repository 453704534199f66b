//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

DATA interleave<>+0(SB)/8, $0x0703060205010400
GLOBL interleave<>(SB), RODATA|NOPTR, $8

DATA eachOfFour<>+0(SB)/8, $0x0101010100000000
DATA eachOfFour<>+8(SB)/8, $0x0303030302020202
GLOBL eachOfFour<>(SB), RODATA|NOPTR, $16

// TRANSFORM_ROWS multiplies each row of Y0 by the cosines in Y8 to Y11, and
// leaves the results as columns. Y12 is all ones, and Y13 interleaves halves.
#define TRANSFORM_ROWS(shift) \
	VPMADDWD  Y8, Y0, Y1;          \
	VPMADDWD  Y9, Y0, Y2;          \
	VPMADDWD  Y10, Y0, Y3;         \
	VPMADDWD  Y11, Y0, Y4;         \
	VPHADDD   Y2, Y1, Y1;          \
	VPHADDD   Y4, Y3, Y3;          \
	VPSLLD    $(shift-1), Y12, Y2; \
	VPSUBD    Y2, Y1, Y1;          \
	VPSUBD    Y2, Y3, Y3;          \
	VPSRAD    $shift, Y1, Y1;      \
	VPSRAD    $shift, Y3, Y3;      \
	VPACKSSDW Y3, Y1, Y0;          \
	VPERMD    Y0, Y13, Y0

// func forwardDCT(out *coefficients, target, guess *block)
TEXT ·forwardDCT(SB), NOSPLIT, $0-24
	WITHOUT_AVX2(·forwardDCTPortable)
	MOVQ         out+0(FP), DI
	MOVQ         target+8(FP), SI
	MOVQ         guess+16(FP), DX
	VPMOVZXBW    (SI), Y0
	VPMOVZXBW    (DX), Y1
	VPSUBW       Y1, Y0, Y0
	VPBROADCASTQ ·cosines+0(SB), Y8
	VPBROADCASTQ ·cosines+8(SB), Y9
	VPBROADCASTQ ·cosines+16(SB), Y10
	VPBROADCASTQ ·cosines+24(SB), Y11
	VPCMPEQD     Y12, Y12, Y12
	VPMOVZXBD    interleave<>(SB), Y13
	TRANSFORM_ROWS(10)
	TRANSFORM_ROWS(16)
	VMOVDQU      Y0, (DI)
	VZEROUPPER
	RET

// INVERSE_WAVES works on four words in each of X0 to X3, and then transposes
// them into X0 and X2, two rows to each. X8 is cos, and X9 is sin less 2^16.
#define INVERSE_WAVES \
	VPADDW     X2, X0, X4; \
	VPSUBW     X2, X0, X5; \
	VPMULHW    X8, X1, X0; \
	VPMULHW    X9, X3, X2; \
	VPADDW     X3, X1, X6; \
	VPADDW     X2, X0, X0; \
	VPADDW     X0, X6, X6; \
	VPMULHW    X9, X1, X0; \
	VPMULHW    X8, X3, X2; \
	VPSUBW     X3, X1, X7; \
	VPSUBW     X2, X0, X0; \
	VPADDW     X0, X7, X7; \
	VPADDW     X6, X4, X0; \
	VPADDW     X7, X5, X1; \
	VPSUBW     X7, X5, X2; \
	VPSUBW     X6, X4, X3; \
	VPUNPCKLWD X1, X0, X4; \
	VPUNPCKLWD X3, X2, X5; \
	VPUNPCKLDQ X5, X4, X0; \
	VPUNPCKHDQ X5, X4, X2

// func inverseDCT(out, guess *block, in *coefficients)
TEXT ·inverseDCT(SB), NOSPLIT, $0-24
	WITHOUT_AVX2(·inverseDCTPortable)
	MOVQ      out+0(FP), DI
	MOVQ      guess+8(FP), DX
	MOVQ      in+16(FP), SI
	WORDS(20091, X8, X8)
	WORDS(35468, X9, X9)
	WORDS(4, X10, X10)
	VMOVQ     (SI), X0
	VMOVQ     8(SI), X1
	VMOVQ     16(SI), X2
	VMOVQ     24(SI), X3
	INVERSE_WAVES
	VPSRLDQ   $8, X0, X1
	VPSRLDQ   $8, X2, X3
	VPADDW    X10, X0, X0
	INVERSE_WAVES
	VPSRAW    $3, X0, X0
	VPSRAW    $3, X2, X2
	VPMOVZXBW (DX), X1
	VPMOVZXBW 8(DX), X3
	VPADDW    X1, X0, X0
	VPADDW    X3, X2, X2
	VPACKUSWB X2, X0, X0
	VMOVDQU   X0, (DI)
	RET

// SUM_Y0 adds up the double words of Y0, into its first.
#define SUM_Y0 \
	VEXTRACTI128 $1, Y0, X1; \
	VPADDD       X1, X0, X0; \
	VPSRLDQ      $8, X0, X1; \
	VPADDD       X1, X0, X0; \
	VPSRLQ       $32, X0, X1; \
	VPADDD       X1, X0, X0

// func distortions(sums []int32, got []block, want, weights *block)
TEXT ·distortions(SB), NOSPLIT, $0-64
	WITHOUT_AVX2(·distortionsPortable)
	MOVQ      sums_base+0(FP), DI
	MOVQ      got_base+24(FP), SI
	MOVQ      got_len+32(FP), CX
	MOVQ      want+48(FP), AX
	VPMOVZXBW (AX), Y8
	MOVQ      weights+56(FP), AX
	VPMOVZXBW (AX), Y9

loop:
	VPMOVZXBW    (SI), Y0
	VPSUBW       Y8, Y0, Y0
	VPMULLW      Y9, Y0, Y0
	VPSRAW       $3, Y0, Y0
	VPMADDWD     Y0, Y0, Y0
	SUM_Y0
	VMOVD        X0, (DI)
	ADDQ         $16, SI
	ADDQ         $4, DI
	DECQ         CX
	JGT          loop
	VZEROUPPER
	RET

// TWO_SLOPES picks two guesses from the smoothed edge in Y1 and the means in Y2.
#define TWO_SLOPES(offset) \
	VMOVDQU   ·slopes+offset(SB), Y3; \
	VPSHUFB   Y3, Y1, Y4;             \
	VPSHUFB   Y3, Y2, Y5;             \
	VPSLLW    $3, Y3, Y3;             \
	VPBLENDVB Y3, Y5, Y4, Y4;         \
	VMOVDQU   Y4, offset(DI)

// func guessSlopes(guesses *[len(slopes)]block, low, high uint64)
TEXT ·guessSlopes(SB), NOSPLIT, $0-24
	WITHOUT_AVX2(·guessSlopesPortable)
	MOVQ        guesses+0(FP), DI
	MOVQ        low+8(FP), AX
	MOVQ        high+16(FP), BX
	VMOVQ       AX, X0
	VPINSRQ     $1, BX, X0, X0
	VINSERTI128 $1, X0, Y0, Y0
	VPSLLDQ     $1, Y0, Y3
	VPSRLDQ     $1, Y0, Y4
	VPAVGB      Y4, Y0, Y2

	// (a + 2b + c + 2) / 4 is the mean of b and of a and c's mean rounded down.
	VPCMPEQB Y5, Y5, Y5
	VPABSB   Y5, Y5
	VPAVGB   Y4, Y3, Y1
	VPXOR    Y4, Y3, Y3
	VPAND    Y5, Y3, Y3
	VPSUBB   Y3, Y1, Y1
	VPAVGB   Y0, Y1, Y1
	TWO_SLOPES(0)
	TWO_SLOPES(32)
	TWO_SLOPES(64)
	TWO_SLOPES(96)
	VZEROUPPER
	RET

// func guessTrueMotion(guess *block, above, left, corner uint32)
TEXT ·guessTrueMotion(SB), NOSPLIT, $0-20
	WITHOUT_AVX2(·guessTrueMotionPortable)
	MOVQ         guess+0(FP), DI
	MOVL         above+8(FP), AX
	MOVL         left+12(FP), BX
	MOVL         corner+16(FP), CX
	VMOVD        AX, X0
	VMOVD        BX, X1
	VMOVD        CX, X2
	VPBROADCASTD X0, X0
	VPSHUFB      eachOfFour<>(SB), X1, X1
	VPBROADCASTB X2, X2
	VPSUBUSB     X2, X0, X3
	VPSUBUSB     X0, X2, X4
	VPADDUSB     X3, X1, X1
	VPSUBUSB     X4, X1, X1
	VMOVDQU      X1, (DI)
	RET

// func relax(target, samples, guess, weights *block, gain int)
TEXT ·relax(SB), NOSPLIT, $0-40
	WITHOUT_AVX2(·relaxPortable)
	MOVQ         samples+8(FP), AX
	VPMOVZXBW    (AX), Y4
	MOVQ         guess+16(FP), AX
	VPMOVZXBW    (AX), Y5
	VPSUBW       Y5, Y4, Y4 // what is missed
	MOVQ         weights+24(FP), AX
	VPMOVZXBW    (AX), Y6
	MOVQ         gain+32(FP), AX
	VMOVD        AX, X0
	VPBROADCASTW X0, Y0
	WORDS(const_fullWeight, X7, Y7)
	VPMINUW      Y7, Y0, Y0
	VPMULLW      Y0, Y6, Y6
	VPMINUW      Y7, Y6, Y6 // the holds
	VPSRLW       $7, Y7, Y0
	VPMADDWD     Y6, Y0, Y0
	SUM_Y0
	VMOVD        X0, CX
	CMPL         CX, $1
	ADCL         $0, CX     // 1 in place of 0
	VPMADDWD     Y6, Y4, Y0
	SUM_Y0
	VMOVD        X0, AX
	CDQ
	IDIVL        CX
	VMOVD        AX, X0
	VPBROADCASTW X0, Y0     // the mean
	VPADDW       Y0, Y5, Y5
	VPSUBW       Y0, Y4, Y4
	VPADDW       Y4, Y4, Y4
	VPSLLW       $7, Y6, Y6
	VPMULHRSW    Y6, Y4, Y4
	VPADDW       Y4, Y5, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	MOVQ         target+0(FP), AX
	VMOVDQU      X0, (AX)
	VZEROUPPER
	RET
