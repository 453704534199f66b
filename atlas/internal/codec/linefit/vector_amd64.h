// The entries of constants, in vector_amd64.go.
#define TINY         ·constants+0(SB)
#define ONE          ·constants+4(SB)
#define HALF         ·constants+8(SB)
#define SIXTY_FOUR   ·constants+12(SB)
#define FULL_SCALE   ·constants+16(SB)
#define FULL_SAY     ·constants+20(SB)
#define SHORTEST     ·constants+24(SB)
#define LEAST_SPREAD ·constants+28(SB)

// NEXT_MEMBER sets mask to all ones in the lanes whose Members, at the address
// in set, include texel i. It must be used for each texel in turn, with bits
// holding the first half of the Members at the start.
#define NEXT_MEMBER(set, i, bits, mask) \
	CMPQ    i, $32;          \
	JNE     2(PC);           \
	VMOVDQU 32(set), bits;   \
	VPSLLD  $31, bits, mask; \
	VPSRAD  $31, mask, mask; \
	VPSRLD  $1, bits, bits
