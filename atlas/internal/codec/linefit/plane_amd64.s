//go:build !purego

#include "textflag.h"
#include "vector_amd64.h"

// These are the twins of the functions in plane.go, which explain them.

// func addRoundingVector(p *Plane, costs *Vector, texels int, steps *Vector)
TEXT ·addRoundingVector(SB), NOSPLIT, $0-32
	MOVQ    p+0(FP), SI
	MOVQ    costs+8(FP), DI
	MOVQ    texels+16(FP), CX
	MOVQ    steps+24(FP), AX
	VMOVUPS (AX), Y0
	VXORPS  Y1, Y1, Y1        // sum

loop:
	VBROADCASTSS (SI), Y2
	VBROADCASTSS 4(SI), Y4
	VMULPS       Y0, Y2, Y2
	VROUNDPS     $8, Y2, Y3
	VSUBPS       Y3, Y2, Y2
	VMULPS       Y2, Y2, Y2
	VMULPS       Y4, Y2, Y2
	VADDPS       Y2, Y1, Y1
	ADDQ         $8, SI
	DECQ         CX
	JNZ          loop

	VMULPS  Y0, Y0, Y0
	VDIVPS  Y0, Y1, Y1
	VADDPS  (DI), Y1, Y1
	VMOVUPS Y1, (DI)
	VZEROUPPER
	RET

// func addLinesVector(b *Bumps, costs *Vector, p *Plane, give *[36]float32, side, step, lineStep int)
TEXT ·addLinesVector(SB), NOSPLIT, $0-56
	MOVQ    costs+8(FP), DI
	MOVQ    p+16(FP), R8
	MOVQ    give+24(FP), R9
	MOVQ    side+32(FP), DX
	MOVQ    step+40(FP), R10
	XORQ    BX, BX           // the line's first texel
	VMOVUPS (DI), Y0

line:
	MOVQ         b+0(FP), SI
	MOVQ         side+32(FP), CX
	MOVQ         BX, AX
	VXORPS       Y1, Y1, Y1      // height
	VBROADCASTSS TINY, Y2        // soft

texel:
	VMOVUPS      (SI), Y3
	VBROADCASTSS (R8)(AX*8), Y4
	VBROADCASTSS (R9)(AX*4), Y5
	VMULPS       Y3, Y4, Y4
	VADDPS       Y4, Y1, Y1
	VMULPS       Y3, Y3, Y3
	VMULPS       Y3, Y5, Y5
	VADDPS       Y5, Y2, Y2
	ADDQ         $32, SI
	ADDQ         R10, AX
	DECQ         CX
	JNZ          texel

	VMULPS Y1, Y1, Y1
	VDIVPS Y2, Y1, Y1
	VADDPS Y1, Y0, Y0
	ADDQ   lineStep+48(FP), BX
	DECQ   DX
	JNZ    line

	VMOVUPS Y0, (DI)
	VZEROUPPER
	RET
