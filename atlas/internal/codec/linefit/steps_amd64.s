//go:build !purego

#include "textflag.h"
#include "go_asm.h"
#include "vector_amd64.h"

// These are the twins of the functions in steps.go, which explain them.
//
// DI is the Lines. In a loop, SI is the Texel, BX is its OnLine, and CX counts down.

#define FROM(c)       (Lines_Ends+32*c)(DI)
#define TO(c)         (Lines_Ends+128+32*c)(DI)
#define COVERS(c)     (Lines_covers+32*c)(DI)
#define VALUE_SUM(c)  (Lines_valueSums+32*c)(DI)
#define WEIGHT_SUM(k) (Lines_weightSums+32*k)(DI)
#define COLOR_WEIGHT  OnLine_weights(BX)
#define ALPHA_WEIGHT  (OnLine_weights+32)(BX)

// START sets those from the arguments of a step.
#define START \
	MOVQ l+0(FP), DI;           \
	MOVQ texels_base+8(FP), SI; \
	MOVQ texels_len+16(FP), CX; \
	LEAQ Lines_Texels(DI), BX

#define CLEAR_FOUR(a, b, c, d) \
	VXORPS a, a, a; \
	VXORPS b, b, b; \
	VXORPS c, c, c; \
	VXORPS d, d, d

#define NEXT(label) \
	ADDQ $Texel__size, SI;  \
	ADDQ $OnLine__size, BX; \
	DECQ CX;                \
	JNZ  label

// ADD_PRODUCT adds channel c of the texel, times factor, to sum.
#define ADD_PRODUCT(c, factor, sum, scratch) \
	VBROADCASTSS (4*c)(SI), scratch;       \
	VMULPS       factor, scratch, scratch; \
	VADDPS       scratch, sum, sum

// OFFSET sets out to channel c of the texel, if it is covered, less origin.
#define OFFSET(c, origin, out) \
	VBROADCASTSS (4*c)(SI), out;      \
	VANDPS       COVERS(c), out, out; \
	VSUBPS       origin, out, out

// func weighVector(l *Lines, texels []Texel)
TEXT ·weighVector(SB), NOSPLIT, $0-32
	START
	LEAQ    Lines_members(DI), DX
	XORQ    AX, AX
	VMOVDQU (DX), Y6
	CLEAR_FOUR(Y0, Y1, Y2, Y3) // the sums of the values
	VXORPS  Y4, Y4, Y4             // Y4 and Y5: the sums of the weights
	VXORPS  Y5, Y5, Y5

loop:
	NEXT_MEMBER(DX, AX, Y6, Y7)
	VBROADCASTSS Texel_ColorWeight(SI), Y8
	VBROADCASTSS Texel_AlphaWeight(SI), Y9
	VANDPS       Y7, Y8, Y8
	VANDPS       Y7, Y9, Y9
	VANDPS       COVERS(3), Y9, Y9
	VMOVUPS      Y8, COLOR_WEIGHT
	VMOVUPS      Y9, ALPHA_WEIGHT
	VADDPS       Y8, Y4, Y4
	VADDPS       Y9, Y5, Y5
	ADD_PRODUCT(0, Y8, Y0, Y10)
	ADD_PRODUCT(1, Y8, Y1, Y10)
	ADD_PRODUCT(2, Y8, Y2, Y10)
	ADD_PRODUCT(3, Y9, Y3, Y10)
	INCQ         AX
	NEXT(loop)

	VANDPS  COVERS(0), Y0, Y0
	VANDPS  COVERS(1), Y1, Y1
	VANDPS  COVERS(2), Y2, Y2
	VMOVUPS Y0, VALUE_SUM(0)
	VMOVUPS Y1, VALUE_SUM(1)
	VMOVUPS Y2, VALUE_SUM(2)
	VMOVUPS Y3, VALUE_SUM(3)
	VMOVUPS Y4, WEIGHT_SUM(0)
	VMOVUPS Y5, WEIGHT_SUM(1)
	VZEROUPPER
	RET

// MEAN sets the first end of channel c, and mean and farthest, to its mean.
#define MEAN(c, k, mean, farthest) \
	VMAXPS  WEIGHT_SUM(k), Y14, Y9; \
	VMOVUPS VALUE_SUM(c), mean;     \
	VDIVPS  Y9, mean, mean;         \
	VMOVUPS mean, FROM(c);          \
	VMOVAPS mean, farthest

// KEEP sets farthest to channel c of the texel, in the lanes of Y10.
#define KEEP(c, farthest) \
	VBROADCASTSS (4*c)(SI), Y9; \
	VBLENDVPS    Y10, Y9, farthest, farthest

#define SET_TO(c, value) \
	VANDPS  COVERS(c), value, value; \
	VMOVUPS value, TO(c)

// func aimVector(l *Lines, texels []Texel)
TEXT ·aimVector(SB), NOSPLIT, $0-32
	START
	VBROADCASTSS TINY, Y14
	MEAN(0, 0, Y0, Y4)
	MEAN(1, 0, Y1, Y5)
	MEAN(2, 0, Y2, Y6)
	MEAN(3, 1, Y3, Y7)
	VXORPS Y8, Y8, Y8            // the greatest distance so far

loop:
	OFFSET(0, Y0, Y9)
	OFFSET(1, Y1, Y10)
	OFFSET(2, Y2, Y11)
	OFFSET(3, Y3, Y12)
	VMULPS Y9, Y9, Y9
	VMULPS Y10, Y10, Y10
	VMULPS Y11, Y11, Y11
	VMULPS Y12, Y12, Y12
	VADDPS Y10, Y9, Y9
	VADDPS Y11, Y9, Y9
	VMULPS COLOR_WEIGHT, Y9, Y9
	VMULPS ALPHA_WEIGHT, Y12, Y12
	VADDPS Y12, Y9, Y9
	VCMPPS $1, Y9, Y8, Y10        // whether this texel is farther
	VMAXPS Y9, Y8, Y8
	KEEP(0, Y4)
	KEEP(1, Y5)
	KEEP(2, Y6)
	KEEP(3, Y7)
	NEXT(loop)

	SET_TO(0, Y4)
	SET_TO(1, Y5)
	SET_TO(2, Y6)
	SET_TO(3, Y7)
	VZEROUPPER
	RET

#define LINE(c, from, along) \
	VMOVUPS FROM(c), from; \
	VMOVUPS TO(c), along;  \
	VSUBPS  from, along, along

// ADD_COLOR adds colour channel c to the dot product and the square.
#define ADD_COLOR(c, from, along) \
	OFFSET(c, from, Y13);   \
	VMULPS along, Y13, Y14; \
	VMULPS Y13, Y13, Y13;   \
	VADDPS Y14, Y11, Y11;   \
	VADDPS Y13, Y12, Y12

// func projectVector(l *Lines, texels []Texel)
TEXT ·projectVector(SB), NOSPLIT, $0-32
	START
	LINE(0, Y0, Y4)
	LINE(1, Y1, Y5)
	LINE(2, Y2, Y6)
	LINE(3, Y3, Y7)
	VMULPS Y4, Y4, Y8
	VMULPS Y5, Y5, Y9
	VADDPS Y9, Y8, Y8
	VMULPS Y6, Y6, Y9
	VADDPS Y9, Y8, Y8            // colorLength
	VMULPS Y7, Y7, Y9            // alphaLength
	VXORPS Y10, Y10, Y10         // off

loop:
	OFFSET(0, Y0, Y12)
	VMULPS       Y4, Y12, Y11           // dot
	VMULPS       Y12, Y12, Y12          // square
	ADD_COLOR(1, Y1, Y5)
	ADD_COLOR(2, Y2, Y6)
	VMULPS       COLOR_WEIGHT, Y11, Y11
	VMULPS       COLOR_WEIGHT, Y12, Y12
	VBROADCASTSS 12(SI), Y13
	VSUBPS       Y3, Y13, Y13
	VMULPS       ALPHA_WEIGHT, Y13, Y14
	VMULPS       Y14, Y13, Y13
	VMULPS       Y7, Y14, Y14
	VADDPS       Y14, Y11, Y11
	VADDPS       Y13, Y12, Y12
	VMULPS       COLOR_WEIGHT, Y8, Y13
	VMULPS       ALPHA_WEIGHT, Y9, Y14
	VADDPS       Y14, Y13, Y13
	VMOVUPS      Y13, OnLine_Stake(BX)
	VBROADCASTSS TINY, Y14
	VMAXPS       Y14, Y13, Y13
	VDIVPS       Y13, Y11, Y13
	VMOVUPS      Y13, OnLine_Ideal(BX)
	VMULPS       Y13, Y11, Y11
	VSUBPS       Y11, Y12, Y12
	VADDPS       Y12, Y10, Y10
	NEXT(loop)

	VMOVUPS Y10, Lines_Off(DI)
	VZEROUPPER
	RET

// SLIDE moves channel c of the ends, given the start in Y0 and the length in Y4.
#define SLIDE(c) \
	LINE(c, Y5, Y6);    \
	VMULPS  Y0, Y6, Y7; \
	VADDPS  Y7, Y5, Y5; \
	VMULPS  Y4, Y6, Y6; \
	VADDPS  Y5, Y6, Y6; \
	VMOVUPS Y5, FROM(c); \
	VMOVUPS Y6, TO(c)

#define REWIND \
	MOVQ DX, CX; \
	LEAQ Lines_Texels(DI), BX

// func stretchVector(l *Lines, texels []Texel)
TEXT ·stretchVector(SB), NOSPLIT, $0-32
	MOVQ         l+0(FP), DI
	MOVQ         texels_len+16(FP), DX
	VBROADCASTSS TINY, Y14
	VBROADCASTSS ONE, Y13
	VXORPS       Y0, Y0, Y0            // moment
	VXORPS       Y1, Y1, Y1            // stakes
	VXORPS       Y2, Y2, Y2            // greatest
	REWIND

average:
	VMOVUPS OnLine_Stake(BX), Y3
	VADDPS  Y3, Y1, Y1
	VMAXPS  Y3, Y2, Y2
	VMULPS  OnLine_Ideal(BX), Y3, Y3
	VADDPS  Y3, Y0, Y0
	NEXT(average)

	VMAXPS       Y14, Y1, Y3
	VDIVPS       Y3, Y0, Y0    // mean
	VBROADCASTSS FULL_SAY, Y3
	VMULPS       Y3, Y2, Y2
	VMAXPS       Y14, Y2, Y2
	VDIVPS       Y2, Y13, Y2   // perStake
	VXORPS       Y3, Y3, Y3    // low
	VXORPS       Y4, Y4, Y4    // high
	REWIND

bound:
	VMULPS  OnLine_Stake(BX), Y2, Y5
	VMINPS  Y13, Y5, Y5
	VMOVUPS OnLine_Ideal(BX), Y6
	VSUBPS  Y0, Y6, Y6
	VMULPS  Y6, Y5, Y5
	VMINPS  Y5, Y3, Y3
	VMAXPS  Y5, Y4, Y4
	NEXT(bound)

	VADDPS       Y3, Y0, Y0   // start
	VSUBPS       Y3, Y4, Y4
	VBROADCASTSS SHORTEST, Y5
	VMAXPS       Y5, Y4, Y4   // length
	VMULPS       Y4, Y4, Y2   // growth
	VMULPS       Y2, Y1, Y1
	VMOVUPS      Y1, Lines_Stakes(DI)
	VDIVPS       Y4, Y13, Y1  // shrink
	REWIND

rescale:
	VMOVUPS OnLine_Ideal(BX), Y5
	VSUBPS  Y0, Y5, Y5
	VMULPS  Y1, Y5, Y5
	VMOVUPS Y5, OnLine_Ideal(BX)
	VMULPS  OnLine_Stake(BX), Y2, Y5
	VMOVUPS Y5, OnLine_Stake(BX)
	NEXT(rescale)

	SLIDE(0)
	SLIDE(1)
	SLIDE(2)
	SLIDE(3)
	VZEROUPPER
	RET

// func roundVector(l *Lines, texels int, steps *Vector)
TEXT ·roundVector(SB), NOSPLIT, $0-24
	MOVQ         l+0(FP), DI
	MOVQ         texels+8(FP), CX
	MOVQ         steps+16(FP), AX
	LEAQ         Lines_Texels(DI), BX
	VMOVUPS      (AX), Y0
	VBROADCASTSS SIXTY_FOUR, Y1
	VBROADCASTSS ONE, Y2
	VDIVPS       Y1, Y2, Y3           // a 64th
	VDIVPS       Y0, Y1, Y1           // step
	VXORPS       Y4, Y4, Y4
	VMOVUPS      Lines_Off(DI), Y5    // sum

loop:
	VMAXPS   OnLine_Ideal(BX), Y4, Y6
	VMINPS   Y2, Y6, Y6
	VMULPS   Y0, Y6, Y6
	VROUNDPS $8, Y6, Y6
	VMULPS   Y1, Y6, Y6
	VROUNDPS $8, Y6, Y6
	VMULPS   Y3, Y6, Y6
	VMOVUPS  Y6, OnLine_Place(BX)
	VSUBPS   OnLine_Ideal(BX), Y6, Y6
	VMULPS   Y6, Y6, Y6
	VMULPS   OnLine_Stake(BX), Y6, Y6
	VADDPS   Y6, Y5, Y5
	NEXT(loop)

	VMOVUPS Y5, Lines_Error(DI)
	VZEROUPPER
	RET

// PREPARE is the first half of regress, for colour (k is 0) or alpha (1). It
// leaves perWeight in Y8, meanPlace in Y9, perSpread in Y10, firstYield in
// places and secondYield in squares.
#define PREPARE(k, places, squares) \
	VSUBPS       squares, places, Y11;                \
	VMOVUPS      WEIGHT_SUM(k), Y8;                   \
	VSUBPS       places, Y8, Y12;                     \
	VSUBPS       Y11, Y12, Y12;                       \
	VMOVUPS      Y12, (Lines_inertia+96*k)(DI);       \
	VMOVUPS      Y11, (Lines_inertia+96*k+32)(DI);    \
	VMOVUPS      squares, (Lines_inertia+96*k+64)(DI); \
	VBROADCASTSS TINY, Y13;                           \
	VMAXPS       Y13, Y8, Y8;                         \
	VBROADCASTSS LEAST_SPREAD, Y13;                   \
	VMULPS       Y8, Y13, Y13;                        \
	VBROADCASTSS ONE, Y14;                            \
	VDIVPS       Y8, Y14, Y8;                         \
	VMULPS       Y8, places, Y9;                      \
	VMULPS       Y9, places, Y10;                     \
	VSUBPS       Y10, squares, Y10;                   \
	VMAXPS       Y13, Y10, Y10;                       \
	VDIVPS       Y10, Y14, Y10;                       \
	VMAXPS       Y13, Y12, Y12;                       \
	VDIVPS       Y12, Y11, places;                    \
	VMAXPS       Y13, squares, squares;               \
	VDIVPS       squares, Y11, squares;               \
	VBROADCASTSS FULL_SCALE, Y14

// IN_RANGE clamps a value, given 255 in Y14 and 0 in Y15.
#define IN_RANGE(value, out) \
	VMAXPS Y15, value, out; \
	VMINPS Y14, out, out

// YIELD stores an end, moved to make up for the other one's being out of range.
#define YIELD(end, other, yield, place) \
	IN_RANGE(other, Y12);    \
	VSUBPS  Y12, other, Y12; \
	VMULPS  yield, Y12, Y12; \
	VADDPS  Y12, end, Y12;   \
	IN_RANGE(Y12, Y12);      \
	VMOVUPS Y12, place

// REGRESS is the second half, for channel c. Y11 is from, and product becomes to.
#define REGRESS(c, product, firstYield, secondYield) \
	VANDPS COVERS(c), product, product;     \
	VMULPS VALUE_SUM(c), Y9, Y11;           \
	VSUBPS Y11, product, product;           \
	VMULPS Y10, product, product;           \
	VMULPS VALUE_SUM(c), Y8, Y11;           \
	VMULPS Y9, product, Y12;                \
	VSUBPS Y12, Y11, Y11;                   \
	VADDPS Y11, product, product;           \
	YIELD(Y11, product, firstYield, FROM(c)); \
	YIELD(product, Y11, secondYield, TO(c))

// ADD_PLACE weighs the place in Y8, and adds that and its square to the sums.
#define ADD_PLACE(weight, weighted, places, squares) \
	VMULPS weight, Y8, weighted;     \
	VADDPS weighted, places, places; \
	VMULPS weighted, Y8, Y11;        \
	VADDPS Y11, squares, squares

// func solveVector(l *Lines, texels []Texel)
TEXT ·solveVector(SB), NOSPLIT, $0-32
	START
	CLEAR_FOUR(Y0, Y1, Y2, Y3) // the products
	CLEAR_FOUR(Y4, Y5, Y6, Y7) // colorPlaces, colorSquares, alphaPlaces and alphaSquares
	VXORPS Y15, Y15, Y15

loop:
	VMOVUPS OnLine_Place(BX), Y8
	ADD_PLACE(COLOR_WEIGHT, Y9, Y4, Y5)
	ADD_PLACE(ALPHA_WEIGHT, Y10, Y6, Y7)
	ADD_PRODUCT(0, Y9, Y0, Y11)
	ADD_PRODUCT(1, Y9, Y1, Y11)
	ADD_PRODUCT(2, Y9, Y2, Y11)
	ADD_PRODUCT(3, Y10, Y3, Y11)
	NEXT(loop)

	PREPARE(0, Y4, Y5)
	REGRESS(0, Y0, Y4, Y5)
	REGRESS(1, Y1, Y4, Y5)
	REGRESS(2, Y2, Y4, Y5)
	PREPARE(1, Y6, Y7)
	REGRESS(3, Y3, Y6, Y7)
	VZEROUPPER
	RET
