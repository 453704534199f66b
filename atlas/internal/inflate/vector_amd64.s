//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// AX, BX and CX are scratch. Only the low byte of COUNT is kept true.
#define READER R15
#define IN     SI
#define OUT    DI
#define BITS   R8
#define COUNT  R9
#define ENTRY  DX
#define LENGTH R10
#define INEND  R11
#define GOAL   R12
#define START  R13
#define AFTER  R14

#define LOAD \
	SHLXQ COUNT, (IN), AX; \
	ORQ   AX, BITS;        \
	MOVL  COUNT, AX;       \
	NOTL  AX;              \
	ANDL  $56, AX;         \
	SHRL  $3, AX;          \
	ADDQ  AX, IN;          \
	ORL   $56, COUNT

#define LOOKUP(input, table, firstBits, to) \
	MOVL input, AX;               \
	ANDL $((1<<firstBits)-1), AX; \
	MOVL table(READER)(AX*4), to

#define FOLLOW(input, table, firstBits, link) \
	MOVL input, AX;                       \
	ANDL $((1<<const_longestCode)-1), AX; \
	SHRL $firstBits, AX;                  \
	SHRL $16, link;                       \
	ADDL link, AX;                        \
	MOVL table(READER)(AX*4), link

// LITERAL writes the literal in ENTRY, and looks up what follows it.
#define LITERAL \
	SHRXQ ENTRY, BITS, BITS; \
	SUBL  ENTRY, COUNT;      \
	SHRL  $16, ENTRY;        \
	MOVB  ENTRY, (OUT);      \
	INCQ  OUT;               \
	LOOKUP(BITS, Reader_main, const_mainBits, ENTRY)

#define VALUE(input, entry, to) \
	BZHIQ entry, input, to; \
	MOVL  entry, AX;        \
	SHRL  $8, AX;           \
	SHRXQ AX, to, to;       \
	SHRL  $8, AX;           \
	ADDL  AX, to

// func decodeAVX2(r *Reader, goal int)
TEXT ·decodeAVX2(SB), NOSPLIT, $0-16
	MOVQ r+0(FP), READER
	MOVQ Reader_in(READER), IN
	MOVQ Reader_size(READER), INEND
	ADDQ IN, INEND
	ADDQ Reader_at(READER), IN
	MOVQ Reader_out(READER), START
	MOVQ Reader_written(READER), OUT
	ADDQ START, OUT
	MOVQ goal+8(FP), GOAL
	ADDQ START, GOAL
	MOVQ Reader_bits(READER), BITS
	MOVQ Reader_count(READER), COUNT
	LOAD
	LOOKUP(BITS, Reader_main, const_mainBits, ENTRY)

	// A load leaves all 64 bits true, though it counts as few as 56. So after
	// any match, or three literals, there are enough to look up the next entry.
next:
	CMPQ  OUT, GOAL
	JCC   done
	CMPQ  IN, INEND
	JHI   done
	LOAD
	TESTL $const_isLiteral, ENTRY
	JEQ   other
	LITERAL
	TESTL $const_isLiteral, ENTRY
	JEQ   loadForOther
	LITERAL
	TESTL $const_isLiteral, ENTRY
	JEQ   loadForOther

literal:
	LITERAL
	JMP next

loadForOther:
	LOAD

other:
	TESTL $(const_isLink|const_isEnd|const_isInvalid), ENTRY
	JNE   rare

match:
	SHRXQ ENTRY, BITS, AFTER
	LOOKUP(AFTER, Reader_distances, const_distanceBits, BX)
	VALUE(BITS, ENTRY, LENGTH)
	TESTL $(const_isLink|const_isInvalid), BX
	JNE   rareDistance

distance:
	VALUE(AFTER, BX, CX)
	NEGQ  CX
	ADDQ  OUT, CX // where the match starts
	CMPQ  CX, START
	JLT   done
	SHRXQ BX, AFTER, BITS
	SUBL  ENTRY, COUNT
	SUBL  BX, COUNT
	LOOKUP(BITS, Reader_main, const_mainBits, ENTRY)
	MOVQ  OUT, BX
	SUBQ  CX, BX  // the distance
	MOVQ  OUT, AX
	ADDQ  LENGTH, OUT
	CMPQ  BX, LENGTH
	JCS   overlaps

copy:
	VMOVDQU (CX), Y0
	VMOVDQU Y0, (AX)
	ADDQ    $32, CX
	ADDQ    $32, AX
	CMPQ    AX, OUT
	JCS     copy
	JMP     next

overlaps:
	VPBROADCASTB (CX), Y0
	CMPL         BX, $1
	JEQ          fill
	VPBROADCASTD (CX), Y0
	CMPL         BX, $4
	JEQ          fill

double:
	CMPL    BX, $32
	JCC     copy
	VMOVDQU (CX), Y0
	VMOVDQU Y0, (AX)
	ADDQ    BX, AX
	ADDL    BX, BX
	CMPQ    AX, OUT
	JCS     double
	JMP     next

fill:
	VMOVDQU Y0, (AX)
	VMOVDQU Y0, 32(AX)
	ADDQ    $64, AX
	CMPQ    AX, OUT
	JCS     fill
	JMP     next

rareDistance:
	TESTL $const_isLink, BX
	JEQ   done
	FOLLOW(AFTER, Reader_distances, const_distanceBits, BX)
	JMP   distance

rare:
	TESTL $const_isLink, ENTRY
	JEQ   done
	FOLLOW(BITS, Reader_main, const_mainBits, ENTRY)
	TESTL $const_isLiteral, ENTRY
	JNE   literal
	TESTL $const_isEnd, ENTRY
	JEQ   match

done:
	VZEROUPPER
	SUBQ    Reader_in(READER), IN
	MOVQ    IN, Reader_at(READER)
	SUBQ    START, OUT
	MOVQ    OUT, Reader_written(READER)
	MOVQ    BITS, Reader_bits(READER)
	MOVBLZX COUNT, COUNT
	MOVQ    COUNT, Reader_count(READER)
	RET
