//go:build !purego

#include "textflag.h"
#include "vector_amd64.h"

// These are the twins of the functions in split.go, which explain them.

// ADD_MOMENT adds moment k of the texel to sum, in the lanes of Y9.
#define ADD_MOMENT(k, sum) \
	VBROADCASTSS (4*k)(SI), Y10; \
	VANDPS       Y9, Y10, Y10;   \
	VADDPS       Y10, sum, sum

// func sumVector(sums *momentSums, texels []moments, members *Members)
TEXT ·sumVector(SB), NOSPLIT, $0-40
	MOVQ sums+0(FP), DI
	MOVQ texels_base+8(FP), BX
	MOVQ texels_len+16(FP), CX
	MOVQ members+32(FP), DX
	MOVQ $2, R8                // there are registers for half the moments at a time

half:
	VXORPS  Y0, Y0, Y0
	VXORPS  Y1, Y1, Y1
	VXORPS  Y2, Y2, Y2
	VXORPS  Y3, Y3, Y3
	VXORPS  Y4, Y4, Y4
	VXORPS  Y5, Y5, Y5
	VXORPS  Y6, Y6, Y6
	VXORPS  Y7, Y7, Y7
	MOVQ    BX, SI
	XORQ    AX, AX
	VMOVDQU (DX), Y8

loop:
	NEXT_MEMBER(DX, AX, Y8, Y9)
	ADD_MOMENT(0, Y0)
	ADD_MOMENT(1, Y1)
	ADD_MOMENT(2, Y2)
	ADD_MOMENT(3, Y3)
	ADD_MOMENT(4, Y4)
	ADD_MOMENT(5, Y5)
	ADD_MOMENT(6, Y6)
	ADD_MOMENT(7, Y7)
	ADDQ $64, SI
	INCQ AX
	CMPQ AX, CX
	JNE  loop

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI)
	VMOVUPS Y5, 160(DI)
	VMOVUPS Y6, 192(DI)
	VMOVUPS Y7, 224(DI)
	ADDQ    $256, DI
	ADDQ    $32, BX
	DECQ    R8
	JNZ     half
	VZEROUPPER
	RET

// SUM sets out to moment k of outer, less that of inner.
#define SUM(k, out) \
	VMOVUPS (32*k)(SI), out; \
	VSUBPS  (32*k)(BX), out, out

// COVARIANCE leaves in Y12 that for moment k, given one coordinate's mean and
// the other's sum, and adds its square to squares.
#define COVARIANCE(k, mean, sum, squares) \
	SUM(k, Y12);           \
	VMULPS mean, sum, Y13; \
	VSUBPS Y13, Y12, Y12;  \
	VMULPS Y12, Y12, Y13;  \
	VADDPS Y13, squares, squares

#define VARIANCE(k, mean, sum) \
	COVARIANCE(k, mean, sum, Y9); \
	VADDPS Y12, Y8, Y8

// func addScatterVector(errors *Vector, outer, inner *momentSums, share float32)
TEXT ·addScatterVector(SB), NOSPLIT, $0-28
	MOVQ         errors+0(FP), DI
	MOVQ         outer+8(FP), SI
	MOVQ         inner+16(FP), BX
	VBROADCASTSS ONE, Y8
	SUM(0, Y9)
	VMAXPS       Y8, Y9, Y9
	VDIVPS       Y9, Y8, Y8       // perPoint
	SUM(1, Y0)                    // Y0 to Y3: the sums of the coordinates
	SUM(2, Y1)
	SUM(3, Y2)
	SUM(4, Y3)
	VMULPS       Y8, Y0, Y4       // Y4 to Y7: their means
	VMULPS       Y8, Y1, Y5
	VMULPS       Y8, Y2, Y6
	VMULPS       Y8, Y3, Y7
	VXORPS       Y8, Y8, Y8       // trace
	VXORPS       Y9, Y9, Y9       // diagonal
	VXORPS       Y10, Y10, Y10    // others
	VXORPS       Y11, Y11, Y11
	VARIANCE(5, Y4, Y0)
	VARIANCE(6, Y5, Y1)
	VARIANCE(7, Y6, Y2)
	VARIANCE(8, Y7, Y3)
	COVARIANCE(9, Y4, Y1, Y10)
	COVARIANCE(10, Y4, Y2, Y10)
	COVARIANCE(11, Y4, Y3, Y10)
	COVARIANCE(12, Y5, Y2, Y10)
	COVARIANCE(13, Y5, Y3, Y10)
	COVARIANCE(14, Y6, Y3, Y10)
	VADDPS       Y10, Y9, Y9
	VADDPS       Y10, Y9, Y9      // squares
	VADDPS       Y9, Y9, Y9
	VMULPS       Y8, Y8, Y10
	VSUBPS       Y10, Y9, Y9
	VMAXPS       Y11, Y9, Y9
	VSQRTPS      Y9, Y9
	VADDPS       Y8, Y9, Y9
	VBROADCASTSS HALF, Y10
	VMULPS       Y10, Y9, Y9      // greatest
	VBROADCASTSS share+24(FP), Y10
	VMULPS       Y10, Y9, Y9
	VSUBPS       Y9, Y8, Y8
	VADDPS       (DI), Y8, Y8
	VMOVUPS      Y8, (DI)
	VZEROUPPER
	RET
