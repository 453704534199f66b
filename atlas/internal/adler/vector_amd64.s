//go:build !purego

#include "textflag.h"

// The bytes 32, 31, ... 1.
DATA weights<>+0(SB)/8, $0x191a1b1c1d1e1f20
DATA weights<>+8(SB)/8, $0x1112131415161718
DATA weights<>+16(SB)/8, $0x090a0b0c0d0e0f10
DATA weights<>+24(SB)/8, $0x0102030405060708
GLOBL weights<>(SB), RODATA|NOPTR, $32

// func sumsAVX2(data []byte) (plain, weighted uint32)
TEXT ·sumsAVX2(SB), NOSPLIT, $0-32
	MOVQ     data_base+0(FP), SI
	MOVQ     data_len+8(FP), CX
	VMOVDQU  weights<>(SB), Y5
	VPCMPEQW Y6, Y6, Y6
	VPSRLW   $15, Y6, Y6 // words of 1
	VPXOR    Y7, Y7, Y7
	VPXOR    Y0, Y0, Y0  // the sum of the bytes
	VPXOR    Y1, Y1, Y1  // the same, each weighted by its place in its vector
	VPXOR    Y2, Y2, Y2  // the sum of Y0's earlier values

loop:
	VMOVDQU    (SI), Y3
	VPADDD     Y0, Y2, Y2
	VPSADBW    Y7, Y3, Y4
	VPADDD     Y4, Y0, Y0
	VPMADDUBSW Y5, Y3, Y3
	VPMADDWD   Y6, Y3, Y3
	VPADDD     Y3, Y1, Y1
	ADDQ       $32, SI
	SUBQ       $32, CX
	JNZ        loop

	VPSLLD       $5, Y2, Y2
	VPADDD       Y2, Y1, Y1
	VPHADDD      Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VMOVQ        X0, AX
	MOVL         AX, plain+24(FP)
	SHRQ         $32, AX
	MOVL         AX, weighted+28(FP)
	VZEROUPPER
	RET
