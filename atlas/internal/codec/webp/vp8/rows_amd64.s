//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// THREE_ROWS loads where each of the rows at AX starts.
#define THREE_ROWS(above, middle, below) \
	MOVQ 0(AX), above;   \
	MOVQ 24(AX), middle; \
	MOVQ 48(AX), below

// NEXT stores the sixteen words of Y0 as bytes, and goes round again.
#define NEXT \
	VEXTRACTI128 $1, Y0, X1;     \
	VPACKUSWB    X1, X0, X0;     \
	VMOVDQU      X0, (DI)(BX*1); \
	ADDQ         $16, BX;        \
	CMPQ         BX, CX;         \
	JLT          loop;           \
	VZEROUPPER;                  \
	RET

// MIX_EIGHT leaves the results for eight pixels in order in sums.
#define MIX_EIGHT(offset, sums) \
	VMOVDQU    offset(SI)(BX*4), Y2; \
	VPUNPCKHBW Y10, Y2, Y3;          \
	VPUNPCKLBW Y10, Y2, Y2;          \
	VPMADDWD   Y8, Y2, Y2;           \
	VPMADDWD   Y8, Y3, Y3;           \
	VPHADDD    Y3, Y2, sums;         \
	VPADDD     Y9, sums, sums;       \
	VPSRLD     $15, sums, sums

// func mixChannelsAVX2(n int, out, row *uint8, m *mix)
TEXT ·mixChannelsAVX2(SB), NOSPLIT, $0-32
	MOVQ         n+0(FP), CX
	MOVQ         out+8(FP), DI
	MOVQ         row+16(FP), SI
	MOVQ         m+24(FP), AX
	VPBROADCASTQ mix_factors(AX), Y8
	VPBROADCASTD mix_base(AX), Y9
	VPXOR        Y10, Y10, Y10
	XORQ         BX, BX

loop:
	MIX_EIGHT(0, Y0)
	MIX_EIGHT(32, Y1)
	VPACKSSDW Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	NEXT

// STRONGEST raises X0 to the three weights of a row around each pixel.
#define STRONGEST(row) \
	VPMAXUB 0(row)(BX*1), X0, X0; \
	VPMAXUB 1(row)(BX*1), X0, X0; \
	VPMAXUB 2(row)(BX*1), X0, X0

// func spreadWeightsAVX2(n int, out *uint8, rows *threeRows)
TEXT ·spreadWeightsAVX2(SB), NOSPLIT, $0-24
	MOVQ n+0(FP), CX
	MOVQ out+8(FP), DI
	MOVQ rows+16(FP), AX
	THREE_ROWS(R8, R9, R10)
	WORDS(const_rimShare, X8, Y8)
	WORDS(15, X9, Y9)
	XORQ BX, BX

loop:
	VPXOR     X0, X0, X0
	STRONGEST(R8)
	STRONGEST(R9)
	STRONGEST(R10)
	VPMOVZXBW X0, Y0
	VPMULLW   Y8, Y0, Y0
	VPADDW    Y9, Y0, Y0
	VPSRLW    $4, Y0, Y0
	VPMOVZXBW 1(R9)(BX*1), Y1
	VPMAXUW   Y1, Y0, Y0
	NEXT

// PUSH adds one neighbour's push to Y0. Y4 has the samples, and Y5 their weights.
#define PUSH(offset, samples, weights) \
	VPMOVZXBW offset(samples)(BX*1), Y1; \
	VPMOVZXBW offset(weights)(BX*1), Y2; \
	VPSUBW    Y1, Y4, Y1;                \
	VPMINUW   Y5, Y2, Y2;                \
	VPMULLW   Y2, Y1, Y1;                \
	VPSRAW    $2, Y1, Y1;                \
	VPADDW    Y1, Y0, Y0

// func sharpenRowAVX2(n int, out *uint8, samples, weights *threeRows)
TEXT ·sharpenRowAVX2(SB), NOSPLIT, $0-32
	MOVQ n+0(FP), CX
	MOVQ out+8(FP), DI
	MOVQ samples+16(FP), AX
	THREE_ROWS(R8, R9, R10)
	MOVQ weights+24(FP), AX
	THREE_ROWS(R11, R12, R13)
	WORDS(const_sharpening*16, X8, Y8)
	XORQ BX, BX

loop:
	VPMOVZXBW 1(R9)(BX*1), Y4
	VPMOVZXBW 1(R12)(BX*1), Y5
	VPXOR     Y0, Y0, Y0
	PUSH(0, R9, R12)
	PUSH(2, R9, R12)
	PUSH(1, R8, R11)
	PUSH(1, R10, R13)
	VPMULHRSW Y8, Y0, Y0
	VPADDW    Y4, Y0, Y0
	NEXT
