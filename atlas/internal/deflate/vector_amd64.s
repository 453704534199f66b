//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// rowAVX2 follows matcher.rowPortable, with these registers. AX, BX and CX are scratch.
#define M        R15
#define DATA     SI
#define AT       DI
#define STEPS    R14
#define TWO      R13
#define LIKE1    R12
#define LIKE2    R11
#define LIKE4    R10
#define PRICE    R9
#define STEP     R8
#define MIXER    DX

#define LITERAL(b)  (matcher_prices+pixelPrices_literal)(M)(b*4)
#define LENGTH(n)   (matcher_prices+pixelPrices_length)(M)(n*4)
#define DISTANCE(s) (matcher_prices+pixelPrices_distance)(M)(s*4)

// HASHES leaves the slots of a place in AX, BX and CX.
#define HASHES(place) \
	MOVL  (DATA)(place*1), AX;       \
	MOVQ  (DATA)(place*1), BX;       \
	MOVQ  8(DATA)(place*1), CX;      \
	IMULQ MIXER, AX;                 \
	IMULQ MIXER, BX;                 \
	ADDQ  BX, CX;                    \
	IMULQ MIXER, CX;                 \
	SHRQ  $(64-const_tableBits), AX; \
	SHRQ  $(64-const_tableBits), BX; \
	SHRQ  $(64-const_tableBits), CX

#define ENTER(place) \
	MOVW place, matcher_ones(M)(AX*2); \
	MOVW place, matcher_twos(M)(BX*2); \
	MOVW place, matcher_fours(M)(CX*2)

// BEHIND turns what a slot held into a distance less one, by way of its complement.
#define BEHIND(like) \
	NOTL like;     \
	ADDL AT, like; \
	ANDL $(const_window-1), like

// SOURCE sets to such that -1(DATA)(to*1) is where a match starts.
#define SOURCE(like, to) \
	MOVQ AT, to; \
	SUBQ like, to

// PIXELPRICE sets sum to the price of the pixel in AX.
#define PIXELPRICE(sum) \
	MOVBLZX AX, BX;           \
	MOVBLZX AH, CX;           \
	SHRL    $16, AX;          \
	MOVL    LITERAL(BX), sum; \
	ADDL    LITERAL(CX), sum; \
	MOVBLZX AX, BX;           \
	MOVBLZX AH, CX;           \
	ADDL    LITERAL(BX), sum; \
	ADDL    LITERAL(CX), sum

// MATCH turns a distance less one into a step of the shortest length. It leaves
// the price of the distance in BX.
#define MATCH(like) \
	MOVL   like, AX;                   \
	ORL    $2, AX;                     \
	LZCNTL AX, AX;                     \
	MOVL   $30, CX;                    \
	SUBL   AX, CX;                     \
	SHRXL  CX, like, AX;               \
	BZHIL  CX, like, like;             \
	LEAL   (AX)(CX*2), AX;             \
	MOVL   DISTANCE(AX), BX;           \
	SHLL   $8, like;                   \
	ORL    CX, like;                   \
	SHLL   $8, like;                   \
	ORL    $const_matchStep, like;     \
	SHLQ   $const_kindShift, like;     \
	SHLL   $8, AX;                     \
	ORQ    AX, like

// EQUAL sets a bit in CX for each of the 16 pixels at offset(DATA)(AX*1) that
// differs from those in Y0 and Y1, and sets all higher bits.
#define EQUAL(offset) \
	VPCMPEQD  (offset)(DATA)(AX*1), Y0, Y2;    \
	VPCMPEQD  (offset+32)(DATA)(AX*1), Y1, Y3; \
	VMOVMSKPS Y2, CX;                          \
	VMOVMSKPS Y3, BX;                          \
	SHLL      $8, BX;                          \
	ORL       BX, CX;                          \
	NOTL      CX

// RANK replaces a distance less one by its complement, below the pixels that match.
#define RANK(like) \
	SOURCE(like, AX);   \
	EQUAL(-1);          \
	TZCNTL CX, CX;      \
	SHLL   $16, CX;     \
	XORL   $0xffff, like; \
	ORL    CX, like

// func rowAVX2(m *matcher, steps *step, data *byte, at, end, above int, singles bool) (n int)
TEXT ·rowAVX2(SB), NOSPLIT, $8-64
	MOVQ m+0(FP), M
	MOVQ steps+8(FP), STEPS
	MOVQ data+16(FP), DATA
	MOVQ at+24(FP), AT
	MOVQ $const_mixer, MIXER
	MOVQ $const_longestMatch, previous-8(SP)

next:
	MOVQ    (DATA)(AT*1), TWO
	HASHES(AT)
	MOVWLZX matcher_ones(M)(AX*2), LIKE1
	MOVWLZX matcher_twos(M)(BX*2), LIKE2
	MOVWLZX matcher_fours(M)(CX*2), LIKE4
	ENTER(AT)
	BEHIND(LIKE2)
	MOVL    TWO, STEP
	MOVL    TWO, AX
	PIXELPRICE(PRICE)
	CMPB    singles+48(FP), $0
	JEQ     longer

	BEHIND(LIKE1)
	SOURCE(LIKE1, AX)
	XORL    -1(DATA)(AX*1), TWO // 0 if the pixel is there
	MATCH(LIKE1)
	INCQ    LIKE1
	ADDL    (matcher_prices+pixelPrices_length+4)(M), BX
	TESTL   TWO, TWO
	CMOVLNE PRICE, BX
	CMPL    BX, PRICE
	CMOVLLT BX, PRICE
	CMOVQLT LIKE1, STEP
	MOVQ    (DATA)(AT*1), TWO

longer:
	SOURCE(LIKE2, AX)
	CMPQ -1(DATA)(AX*1), TWO
	JEQ  compare

onePixel:
	MOVQ STEP, (STEPS)
	MOVQ $const_pixelBytes, previous-8(SP)
	ADDQ $8, STEPS
	ADDQ $const_pixelBytes, AT
	CMPQ AT, end+32(FP)
	JLT  next
	JMP  done

compare:
	VMOVDQU (DATA)(AT*1), Y0
	VMOVDQU 32(DATA)(AT*1), Y1
	BEHIND(LIKE4)
	MOVQ    above+40(FP), LIKE1
	DECL    LIKE1
	RANK(LIKE2)
	RANK(LIKE4)
	RANK(LIKE1)
	CMPL    LIKE4, LIKE2
	CMOVLGT LIKE4, LIKE2
	CMPL    LIKE1, LIKE2
	CMOVLGT LIKE1, LIKE2

// From here on, LIKE2 is the best distance less one.
#define PIXELS LIKE4
#define FROM   LIKE1
	MOVL    LIKE2, PIXELS
	SHRL    $16, PIXELS
	NOTL    LIKE2
	MOVWLZX LIKE2, LIKE2
	SOURCE(LIKE2, FROM)
	CMPL    PIXELS, $16
	JEQ     follow

measured:
	MOVQ    end+32(FP), AX
	SUBQ    AT, AX
	SHRL    $2, AX
	CMPL    AX, PIXELS
	CMOVLLT AX, PIXELS
	SHRQ    $32, TWO
	MOVL    TWO, AX
	PIXELPRICE(TWO)
	MOVL    $const_dearestPixel, AX
	CMPL    AX, TWO
	CMOVLLT AX, TWO
	LEAL    -1(PIXELS), AX
	IMULL   AX, TWO
	ADDL    TWO, PRICE
	MATCH(LIKE2)
	ADDL    LENGTH(PIXELS), BX
	ADDL    $const_leastGain, BX
	CMPL    BX, PRICE
	JGE     onePixel

#define BYTES PIXELS
#define LAST  PRICE
	SHLL    $2, BYTES
	LEAQ    -4(AT)(BYTES*1), LAST
	LEAQ    4(AT), TWO
	CMPQ    LAST, TWO
	CMOVQLT LAST, TWO
	HASHES(TWO)
	ENTER(TWO)
	LEAQ    -4(LAST), TWO
	CMPQ    TWO, AT
	CMOVQLT AT, TWO
	HASHES(TWO)
	ENTER(TWO)
	HASHES(LAST)
	ENTER(LAST)

	CMPQ    FROM, $const_comparedBytes
	JLE     store
	VMOVDQU -64(DATA)(AT*1), Y0
	VMOVDQU -32(DATA)(AT*1), Y1
	MOVQ    FROM, AX
	EQUAL(-65)
	SHLL    $16, CX
	ORL     $0x8000, CX
	LZCNTL  CX, CX
	SHLL    $2, CX                  // the bytes that match before it
	MOVL    $const_longestMatch, AX
	SUBL    BYTES, AX
	CMPL    AX, CX
	CMOVLLT AX, CX
	MOVQ    previous-8(SP), AX
	LEAQ    (AX)(BYTES*1), BX
	LEAQ    -8(STEPS), TWO
	CMPL    AX, CX
	CMOVQLE BX, BYTES
	CMOVQLE TWO, STEPS

store:
	LEAQ -const_shortestMatch(LIKE2)(BYTES*1), AX
	MOVQ AX, (STEPS)
	MOVQ BYTES, previous-8(SP)
	ADDQ $8, STEPS
	LEAQ 4(LAST), AT
	CMPQ AT, end+32(FP)
	JLT  next

done:
	VZEROUPPER
	SUBQ steps+8(FP), STEPS
	SHRQ $3, STEPS
	MOVQ STEPS, n+56(FP)
	RET

follow:
	LEAQ    (AT)(PIXELS*4), AX
	VMOVDQU (DATA)(AX*1), Y0
	VMOVDQU 32(DATA)(AX*1), Y1
	LEAQ    (FROM)(PIXELS*4), AX
	EQUAL(-1)
	CMPW    CX, $0
	JNE     differs
	ADDL    $16, PIXELS
	CMPL    PIXELS, $const_mostPixels
	JLT     follow
	JMP     measured

differs:
	TZCNTL CX, CX
	ADDL   CX, PIXELS
	JMP    measured

// JOIN puts the codeword that an entry of the tables holds below the bits in R8.
#define JOIN(entry) \
	SHLXQ entry, R8, R8; \
	ADDL  entry, R9;     \
	SHRL  $8, entry;     \
	ORQ   entry, R8

// func spellBMI2(phrases *entropy.Phrase, steps *step, n int, codes *lanes)
TEXT ·spellBMI2(SB), NOSPLIT, $0-32
	MOVQ phrases+0(FP), DI
	MOVQ steps+8(FP), SI
	MOVQ n+16(FP), R10
	MOVQ codes+24(FP), R11

loop:
	MOVBLZX 4(SI), R12
	SHLL    $12, R12
	ADDQ    R11, R12
	MOVBLZX (SI), AX
	MOVBLZX 1(SI), BX
	MOVBLZX 2(SI), CX
	MOVBLZX 3(SI), DX
	MOVBLZX 5(SI), R9
	MOVWLZX 6(SI), R8
	MOVL    (R12)(AX*4), AX
	MOVL    1024(R12)(BX*4), BX
	MOVL    2048(R12)(CX*4), CX
	MOVL    3072(R12)(DX*4), DX
	JOIN(DX)
	JOIN(CX)
	JOIN(BX)
	JOIN(AX)
	SHLQ    $8, R8
	MOVB    R9, R8
	MOVQ    R8, (DI)
	ADDQ    $8, SI
	ADDQ    $8, DI
	DECQ    R10
	JNZ     loop
	RET
