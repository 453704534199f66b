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
