//go:build !purego

#include "textflag.h"

#define EACH(value, x, y) \
	MOVL         $value, AX; \
	VMOVD        AX, x;      \
	VPBROADCASTD x, y

// TIMES sets out to in×factor>>8.
#define TIMES(in, factor, out) \
	VPMULLD factor, in, out; \
	VPSRLD  $8, out, out

// CHANNEL turns a sum with six fractional bits into a byte. Y15 is 255.
#define CHANNEL(sum) \
	VPSRAD  $6, sum, sum;  \
	VPMAXSD Y6, sum, sum;  \
	VPMINSD Y15, sum, sum

// func fromVideoRangeAVX2(row, luma *byte, chroma *uint32, n int)
TEXT ·fromVideoRangeAVX2(SB), NOSPLIT, $0-32
	MOVQ  row+0(FP), DI
	MOVQ  luma+8(FP), SI
	MOVQ  chroma+16(FP), DX
	MOVQ  n+24(FP), CX
	VPXOR Y6, Y6, Y6
	EACH(19077, X7, Y7)
	EACH(26149, X8, Y8)
	EACH(14234, X9, Y9)
	EACH(6419, X10, Y10)
	EACH(13320, X11, Y11)
	EACH(8708, X12, Y12)
	EACH(33050, X13, Y13)
	EACH(17685, X14, Y14)
	EACH(255, X15, Y15)

loop:
	VPMOVZXBD (SI), Y0
	TIMES(Y0, Y7, Y0)
	VMOVDQU   (DX), Y2
	VPAND     Y15, Y2, Y1 // Cb
	VPSRLD    $16, Y2, Y2 // Cr

	TIMES(Y2, Y8, Y3)
	VPADDD Y0, Y3, Y3
	VPSUBD Y9, Y3, Y3
	CHANNEL(Y3) // red

	TIMES(Y1, Y10, Y4)
	TIMES(Y2, Y11, Y5)
	VPADDD Y5, Y4, Y5
	VPADDD Y12, Y0, Y4
	VPSUBD Y5, Y4, Y4
	CHANNEL(Y4) // green

	TIMES(Y1, Y13, Y5)
	VPADDD Y0, Y5, Y5
	VPSUBD Y14, Y5, Y5
	CHANNEL(Y5) // blue

	VPSLLD  $8, Y4, Y4
	VPSLLD  $16, Y5, Y5
	VPSLLD  $24, Y15, Y0
	VPOR    Y4, Y3, Y3
	VPOR    Y5, Y0, Y0
	VPOR    Y3, Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $8, SI
	ADDQ    $32, DX
	ADDQ    $32, DI
	SUBQ    $8, CX
	JGT     loop
	VZEROUPPER
	RET

// PAIRS loads eight samples of Cb and Cr, 16 bits apart.
#define PAIRS(cb, cr, x, y) \
	VMOVQ      (cb)(AX*1), x;  \
	VMOVQ      (cr)(AX*1), X2; \
	VPUNPCKLBW X2, x, x;       \
	VPMOVZXBW  x, y

// TRIPLE adds three times in to out.
#define TRIPLE(in, out) \
	VPADDD in, out, out; \
	VPADDD in, in, in;   \
	VPADDD in, out, out

// func blendRowsAVX2(samples *uint32, nearCb, nearCr, farCb, farCr *byte, n int)
TEXT ·blendRowsAVX2(SB), NOSPLIT, $0-48
	MOVQ samples+0(FP), DI
	MOVQ nearCb+8(FP), R8
	MOVQ nearCr+16(FP), R9
	MOVQ farCb+24(FP), R10
	MOVQ farCr+32(FP), R11
	XORQ AX, AX

loop:
	PAIRS(R8, R9, X0, Y0)
	PAIRS(R10, R11, X1, Y1)
	TRIPLE(Y0, Y1)
	VMOVDQU Y1, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, n+40(FP)
	JLT     loop
	VZEROUPPER
	RET

// func doubleAVX2(chroma, samples *uint32, n int)
TEXT ·doubleAVX2(SB), NOSPLIT, $0-24
	MOVQ chroma+0(FP), DI
	MOVQ samples+8(FP), SI
	EACH(0x80008, X8, Y8)
	XORQ AX, AX

loop:
	VMOVDQU    4(SI)(AX*4), Y0
	VMOVDQA    Y8, Y2
	TRIPLE(Y0, Y2)
	VPADDD     (SI)(AX*4), Y2, Y0
	VPADDD     8(SI)(AX*4), Y2, Y1
	VPSRLD     $4, Y0, Y0
	VPSRLD     $4, Y1, Y1
	VPUNPCKLDQ Y1, Y0, Y2
	VPUNPCKHDQ Y1, Y0, Y3
	VPERM2I128 $0x20, Y3, Y2, Y0
	VPERM2I128 $0x31, Y3, Y2, Y1
	VMOVDQU    Y0, (DI)(AX*8)
	VMOVDQU    Y1, 32(DI)(AX*8)
	ADDQ       $8, AX
	CMPQ       AX, n+16(FP)
	JLT        loop
	VZEROUPPER
	RET
