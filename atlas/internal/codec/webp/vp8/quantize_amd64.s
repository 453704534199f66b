//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// SHUFFLE reorders the words of y by the shuffle at an offset from R10.
#define SHUFFLE(offset, y) \
	VPERMQ  $0x4e, y, Y0;           \
	VPSHUFB offset(R10), y, y;      \
	VPSHUFB 32+offset(R10), Y0, Y0; \
	VPOR    Y0, y, y

// WIDEN makes sixteen words into double words, under those of tops. They lie
// as unpacking leaves them: 0-3 and 8-11 in a, and 4-7 and 12-15 in b.
#define WIDEN(words, tops, a, b) \
	VPUNPCKLWD tops, words, a; \
	VPUNPCKHWD tops, words, b

#define RUNNING_FOURS(y) \
	VPSLLDQ $4, y, Y0; \
	VPADDD  Y0, y, y;  \
	VPSLLDQ $8, y, Y0; \
	VPADDD  Y0, y, y

// RUNNING_SUMS adds to each of what WIDEN made all those before it.
#define RUNNING_SUMS(a, b) \
	RUNNING_FOURS(a);             \
	RUNNING_FOURS(b);             \
	VPSHUFD    $0xff, a, Y0;      \
	VPADDD     Y0, b, b;          \
	VPSHUFD    $0xff, b, Y0;      \
	VPERM2I128 $0x08, Y0, Y0, Y0; \
	VPADDD     Y0, a, a;          \
	VPADDD     Y0, b, b

// LOOK_UP fills out with the rates of eight symbols.
#define LOOK_UP(symbols, out) \
	VPCMPEQD   Y0, Y0, Y0;                                  \
	VPXOR      out, out, out;                               \
	VPGATHERDD Y0, tokenRates_bySymbol(R8)(symbols*2), out; \
	VPBLENDW   $0xaa, Y11, out, out

// COST sets mended to the cost of ending at each of eight levels, or to that of
// an empty block, in Y7, where the level is 0.
#define COST(rates, mended, zeros) \
	VCVTDQ2PS rates, Y0;          \
	VCVTDQ2PS mended, mended;     \
	VMULPS    Y9, Y0, Y0;         \
	VMULPS    Y8, mended, mended; \
	VSUBPS    mended, Y0, mended; \
	VBLENDVPS zeros, Y7, mended, mended

// func quantize(l *levels, rounded, exact *coefficients, q *quantizer, rates *tokenRates, context symbol, worth, price float32) int32
TEXT ·quantize(SB), NOSPLIT, $0-60
	WITHOUT_AVX2(·quantizePortable)
	MOVQ    l+0(FP), DI
	MOVQ    rounded+8(FP), DX
	MOVQ    exact+16(FP), SI
	MOVQ    q+24(FP), BX
	MOVQ    rates+32(FP), R8
	MOVWLZX context+40(FP), R9
	MOVBLZX quantizer_kind(BX), CX
	SHLL    $6, CX
	LEAQ    ·orders(SB), R10
	LEAQ    (R10)(CX*2), R10
	MOVWLZX quantizer_places(BX), AX
	ADDL    R9, AX
	MOVWLZX (tokenRates_bySymbol+2*const_endSymbol)(R8)(AX*2), R11

	// Y10 is the coefficients, Y14 their sizes, and Y13 those of their levels.
	// R11 is the rate of an empty block.
	VPXOR    Y11, Y11, Y11
	VMOVDQU  (SI), Y10
	SHUFFLE(0, Y10)
	VPABSW   Y10, Y14
	VPADDW   quantizer_rounding(BX), Y14, Y13
	VPMULHUW quantizer_reciprocals(BX), Y13, Y13
	VPTEST   Y13, Y13
	JNZ      some
	VMOVDQU  Y11, (DX)
	MOVQ     $0, levels_count(DI)
	MOVL     R11, ret+56(FP)
	VZEROUPPER
	RET

some:
	VPSIGNW Y10, Y13, Y0
	VMOVDQU Y0, levels_values(DI)

	// Each level's context is the size of the one before it, up to 2.
	WORDS(2, X7, Y7)
	VPMINUW      Y7, Y13, Y6
	VMOVD        R9, X2
	VPBROADCASTW X2, X2
	VINSERTI128  $1, X6, Y2, Y2
	VPALIGNR     $14, Y2, Y6, Y2
	WORDS(const_largeSize, X1, Y1)
	VPMINUW      Y13, Y1, Y1
	VPSLLW       $const_placeBits, Y1, Y1
	VPADDW       quantizer_places(BX), Y1, Y1
	VPADDW       Y2, Y1, Y1
	VMOVDQU      Y1, levels_symbols(DI)

	// Y1 and Y2 are the rates of ending at each level.
	WIDEN(Y1, Y11, Y3, Y4)
	LOOK_UP(Y3, Y1)
	LOOK_UP(Y4, Y2)
	RUNNING_SUMS(Y1, Y2)
	VPCMPEQW  Y7, Y6, Y6
	VMOVDQU   tokenRates_endAfter(R8)(CX*1), Y0
	VPBLENDVB Y6, (tokenRates_endAfter+32)(R8)(CX*1), Y0, Y0
	WIDEN(Y0, Y11, Y3, Y4)
	VPADDD    Y3, Y1, Y1
	VPADDD    Y4, Y2, Y2

	// Y12 is what the levels stand for, and Y3 and Y4 the error mended up to each.
	VPMULLW quantizer_steps(BX), Y13, Y12
	VPADDW  Y14, Y14, Y14
	VPSUBW  Y12, Y14, Y14
	VPMULLW Y12, Y14, Y5
	VPMULHW Y12, Y14, Y6
	WIDEN(Y5, Y6, Y3, Y4)
	RUNNING_SUMS(Y3, Y4)

	VBROADCASTSS worth+44(FP), Y8
	VBROADCASTSS price+48(FP), Y9
	VMOVD        R11, X7
	VPBROADCASTD X7, Y7
	VCVTDQ2PS    Y7, Y7
	VMULPS       Y9, Y7, Y7
	VPCMPEQW     Y11, Y13, Y13
	WIDEN(Y13, Y13, Y5, Y6)
	COST(Y1, Y3, Y5)
	COST(Y2, Y4, Y6)

	// AX is the count of levels at the first ending of the least cost.
	VMINPS    Y3, Y4, Y5
	VMINPS    Y7, Y5, Y5
	VPERMQ    $0x4e, Y5, Y0
	VMINPS    Y0, Y5, Y5
	VPSHUFD   $0x4e, Y5, Y0
	VMINPS    Y0, Y5, Y5
	VPSHUFD   $0xb1, Y5, Y0
	VMINPS    Y0, Y5, Y5
	VCMPPS    $0, Y5, Y3, Y3
	VCMPPS    $0, Y5, Y4, Y4
	VCMPPS    $0, X5, X7, X7
	VPACKSSDW Y4, Y3, Y3
	VPMOVMSKB Y3, AX
	VMOVD     X7, CX
	ANDL      $1, CX
	LEAQ      (CX)(AX*4), AX
	BSFQ      AX, AX
	SHRL      $1, AX
	MOVQ      AX, levels_count(DI)

	// The rates pass through the memory of rounded, to pick one.
	VPACKUSDW Y2, Y1, Y1
	VMOVDQU   Y1, (DX)
	LEAL      -1(AX), CX
	ANDL      $15, CX
	MOVWLZX   (DX)(CX*2), CX
	TESTL     AX, AX
	CMOVLEQ   R11, CX
	MOVL      CX, ret+56(FP)

	VMOVD        AX, X1
	VPBROADCASTW X1, Y1
	VPCMPGTW     ·positions(SB), Y1, Y1
	VPSIGNW      Y10, Y12, Y12
	VPAND        Y1, Y12, Y12
	SHUFFLE(64, Y12)
	VMOVDQU      Y12, (DX)
	VZEROUPPER
	RET
