//go:build !purego

#include "textflag.h"

// func leastScoreAVX2(entries []vector, c uint32) int32
TEXT ·leastScoreAVX2(SB), NOSPLIT, $0-36
	MOVQ         entries_base+0(FP), SI
	MOVQ         entries_len+8(FP), CX
	MOVL         c+24(FP), AX
	VMOVD        AX, X0
	VPMOVZXBW    X0, X0
	VPSLLW       $2, X0, X0
	VPXOR        X1, X1, X1
	VPSUBW       X0, X1, X0
	VPSRLQ       $32, X0, X1
	VPBROADCASTD X0, Y0      // −4 × red and green
	VPBROADCASTD X1, Y1      // −4 × blue and alpha
	VPCMPEQD     Y2, Y2, Y2
	VPSRLD       $1, Y2, Y2  // the least scores so far, in the first eight lanes
	VMOVDQA      Y2, Y3      // and in the second eight

loop:
	VPMADDWD (SI), Y0, Y4
	VPMADDWD 32(SI), Y0, Y5
	VPMADDWD 64(SI), Y1, Y6
	VPMADDWD 96(SI), Y1, Y7
	VPADDD   128(SI), Y4, Y4
	VPADDD   160(SI), Y5, Y5
	VPADDD   Y6, Y4, Y4
	VPADDD   Y7, Y5, Y5
	VPMINSD  Y4, Y2, Y2
	VPMINSD  Y5, Y3, Y3
	ADDQ     $192, SI
	DECQ     CX
	JNZ      loop

	VPMINSD      Y3, Y2, Y2
	VEXTRACTI128 $1, Y2, X3
	VPMINSD      X3, X2, X2
	VPSHUFD      $0x4e, X2, X3
	VPMINSD      X3, X2, X2
	VPSHUFD      $0xb1, X2, X3
	VPMINSD      X3, X2, X2
	VMOVD        X2, AX
	MOVL         AX, ret+32(FP)
	VZEROUPPER
	RET
