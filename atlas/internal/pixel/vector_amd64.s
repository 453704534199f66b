//go:build !purego

#include "textflag.h"

// func maskVisibleSSE2(row *byte, mask *uint64, groups int)
TEXT ·maskVisibleSSE2(SB), NOSPLIT, $0-24
	MOVQ row+0(FP), SI
	MOVQ mask+8(FP), DI
	MOVQ groups+16(FP), CX
	PXOR X7, X7

loop:
	MOVOU   (SI), X0
	MOVOU   16(SI), X1
	MOVO    X0, X2
	MOVO    X1, X3
	PSRLL   $24, X2
	PSRLL   $24, X3
	PCMPGTL X7, X2 // all ones where alpha is above 0
	PCMPGTL X7, X3
	PAND    X2, X0
	PAND    X3, X1
	MOVOU   X0, (SI)
	MOVOU   X1, 16(SI)

	PACKSSLW X3, X2
	PACKSSWB X2, X2
	PMOVMSKB X2, AX
	MOVB     AX, (DI)

	ADDQ $32, SI
	INCQ DI
	DECQ CX
	JNZ  loop
	RET

// Lane i is shifted by 31-i, which makes bit i of a byte its sign.
DATA  toSigns<>+0(SB)/8, $0x18191a1b1c1d1e1f
GLOBL toSigns<>(SB), RODATA|NOPTR, $8

// NEIGHBOUR replaces each pixel of Y0 with its neighbour in direction n, if
// that is known and no less opaque. Only the lanes' signs and alphas decide.
#define NEIGHBOUR(n, address) \
	VPBROADCASTB (8*n)(DI)(CX*1), Y1; \
	VPSLLVD      Y7, Y1, Y1;          \
	VPMASKMOVD   address, Y1, Y2;     \
	VPMAXUB      Y2, Y0, Y3;          \
	VPCMPEQB     Y2, Y3, Y3;          \
	VPAND        Y1, Y3, Y3;          \
	VBLENDVPS    Y3, Y2, Y0, Y0

// func colorPixelsAVX2(first *byte, stride int, fresh uint64, neighbours *[8]uint64)
TEXT ·colorPixelsAVX2(SB), NOSPLIT, $0-32
	MOVQ      first+0(FP), SI
	MOVQ      stride+8(FP), R8
	MOVQ      fresh+16(FP), DX
	MOVQ      neighbours+24(FP), DI
	LEAQ      fresh+16(FP), R9
	VPMOVZXBD toSigns<>(SB), Y7

group:
	// CX is the next group of eight that has a fresh pixel. AX points at it, and
	// BX at the one above.
	BSFQ DX, CX
	ANDL $56, CX
	LEAQ (SI)(CX*4), AX
	MOVQ AX, BX
	SUBQ R8, BX
	MOVQ $-256, R10
	SHLQ CX, R10
	SHRL $3, CX

	VPXOR Y0, Y0, Y0
	NEIGHBOUR(7, 4(AX)(R8*1))
	NEIGHBOUR(6, -4(AX)(R8*1))
	NEIGHBOUR(5, 4(BX))
	NEIGHBOUR(4, -4(BX))
	NEIGHBOUR(3, (AX)(R8*1))
	NEIGHBOUR(2, (BX))
	NEIGHBOUR(1, 4(AX))
	NEIGHBOUR(0, -4(AX))

	VPSLLD       $8, Y0, Y0
	VPSRLD       $8, Y0, Y0
	VPBROADCASTB (R9)(CX*1), Y1
	VPSLLVD      Y7, Y1, Y1
	VPMASKMOVD   Y0, Y1, (AX)
	ANDQ         R10, DX
	JNZ          group
	VZEROUPPER
	RET
