// One instance is one queue.Record. It may keep its style and its shape in the
// two records after it, which are read ahead.
layout(location = 0) in vec4 ap_place; // position, scale
layout(location = 1) in vec3 ap_turn;  // origin, angle
layout(location = 2) in vec4 ap_color;
layout(location = 3) in uint ap_word;  // kind, camera, flags, row of the table
layout(location = 4) in uvec4 ap_next0;
layout(location = 5) in uvec4 ap_next1;
layout(location = 6) in uvec4 ap_last0;
layout(location = 7) in uvec4 ap_last1;

const uint SPRITE = 0u, GLYPH = 1u, CROP = 2u, PIECE = 3u, TILE = 4u, QUAD = 5u, CIRCLE = 6u, EXTRA = 7u;
const uint STYLED = 1u << 23, SHADED = 1u << 22;
const int PART = 1, IN_PARTS = 2; // gpu.Storage
const int STRAIGHT = 1, MIP_LEVELS = 2;       // a slot's flags

// Pixel-art edges often fall exactly on pixel centres, where drivers differ.
// Moving them this far, in pixels, settles each tie the same way.
const float TIE_BREAK = 1.0 / 128.0;
const float FAR = 1e9;

uniform highp sampler2D ap_table; // five texels for each gpu.Row
uniform vec4 ap_cameras[64];      // two for each queue.Camera
uniform int ap_ids[AP_SLOTS];     // the texture in each slot
uniform vec4 ap_call[6];          // gpu.callValues

#define SURFACE ap_call[0]      // pixels to clip space: scale, offset
#define WINDOW ap_call[1]       // pixels to gl_FragCoord: scale, offset
#define CALL_DATA ap_call[2]    // this and the next two are for records with no style
#define CALL_FLASH ap_call[3]
#define CALL_DEPTH ap_call[4].x
#define ALL_SHADED ap_call[4].y
#define OPACITY ap_call[4].z    // of what is shaded; 0 adds light
#define OVERLAP ap_call[4].w    // how far parts reach into each other, in pixels
#define CUTOUT ap_call[5].x

vec2 rotate(vec2 v, vec2 by) { return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x); }

// Returns an angle's cosine and sine. GLSL promises no precision for its own,
// and on some drivers they would part the tiles of a turned map. These are
// their series, over what is left after whole quarter turns.
vec2 direction(float angle) {
	const vec2 QUARTER_TURN = vec2(1.5703125, 4.8382679e-4); // in two terms, of which the first multiplies exactly
	float quarters = round(angle * 0.63661977);
	float rest = clamp(angle - quarters * QUARTER_TURN.x - quarters * QUARTER_TURN.y, -1.0, 1.0), square = rest * rest;
	vec2 sum = 1.0 - square * (1.0 / vec2(56.0, 72.0));
	sum = 1.0 - square * (1.0 / vec2(30.0, 42.0)) * sum;
	sum = 1.0 - square * (1.0 / vec2(12.0, 20.0)) * sum;
	sum = (1.0 - square * (1.0 / vec2(2.0, 6.0)) * sum) * vec2(1.0, rest);
	sum = (int(quarters) & 1) == 0 ? sum : vec2(-sum.y, sum.x);
	return (int(quarters) & 2) == 0 ? sum : -sum;
}

// Unlike some drivers' mix, this is exact at both ends, so neighbours meet.
vec2 between(vec4 box, vec2 t) { return box.xy * (1.0 - t) + box.zw * t; }

vec2 halves(uint bits) { return vec2(uvec2(bits & 0xffffu, bits >> 16)); }

vec4 view, lens;
vec2 origin, heading;

vec2 localToWorld(vec2 local) { return ap_place.xy + rotate((local - origin) * ap_place.zw, heading); }

vec2 worldToScreen(vec2 world) { return rotate(world - view.xy, lens.xy) + view.zw; }

// A driver rounds corners to steps of AP_SUBPIXEL, which may be as coarse as a
// sixteenth and so make a tie again. This keeps a corner on its own side.
vec2 untied(vec2 corner) {
	corner -= TIE_BREAK;
	vec2 past = fract(corner) - 0.5;
	return mix(corner, corner - past + AP_SUBPIXEL * sign(past), lessThan(abs(past), vec2(AP_SUBPIXEL)));
}

vec2 snapped(vec2 local) { return floor(worldToScreen(localToWorld(local)) + (0.5 - TIE_BREAK)); }

// Snapping moves the corners of the whole box, so that trimming changes nothing.
vec2 boxToScreen(vec4 box, vec2 t) {
	vec2 across = rotate(heading, lens.xy);
	if (lens.z == 0.0 || abs(across.x * across.y) > 1e-4 * dot(across, across)) {
		return worldToScreen(localToWorld(between(box, t)));
	}
	vec2 first = snapped(box.xy);
	return first + (snapped(box.zy) - first) * t.x + (snapped(box.xw) - first) * t.y;
}

// Sets what may be read of the layer. The canvas is clamped at its edges, and
// fades to clear where the page holds none of it. So no neighbour shows, with
// or without a gutter.
void hold(vec4 stored, vec4 edges, vec4 axes, vec2 corner) {
	vec4 held = vec4(max(stored.xy, edges.xy) + 0.5, min(stored.zw, edges.zw) - 0.5);
	vec2 first = corner + mat2(axes) * held.xy, last = corner + mat2(axes) * held.zw;
	ap_held = vec4(min(first, last), max(first, last));

	// Each axis of the layer has the fades of one axis of the canvas, or none if it is stretched.
	vec2 before = vec2(greaterThan(stored.xy, edges.xy)), after = vec2(lessThan(stored.zw, edges.zw));
	vec2 texel = abs(axes.xy + axes.zw), texels = 0.5 / max(texel * texel, 1e-20);
	ap_fade = vec4(mat2(abs(axes)) * (after + before), mat2(axes) * (after - before)) * texels.xyxy;
	if (held.x > held.z || held.y > held.w) {
		ap_held = vec4(FAR);
		ap_fade = vec4(1.0, 1.0, 0.0, 0.0);
	}
}

#if AP_PARTS
// The corners of a turned part lie on its neighbours' edges, where a rasteriser
// may leave cracks. So parts overlap, and each pixel finds its place in the
// sprite by a map that is the same for them all, which only one part then owns.
// This sets that map, and returns span grown by the overlap.
vec4 overlapped(vec4 span, vec4 box, float nearest) {
	vec2 first = boxToScreen(box, vec2(0.0));
	mat2 toPixels = mat2((boxToScreen(box, vec2(1.0, 0.0)) - first) * WINDOW.xy, (boxToScreen(box, vec2(0.0, 1.0)) - first) * WINDOW.xy);
	if (determinant(toPixels) == 0.0) return vec4(0.0);
	mat2 toSpan = inverse(toPixels);
	ap_fromPixel = vec4(toSpan[0], toSpan[1]);
	ap_anchor = (first - nearest * TIE_BREAK) * WINDOW.xy + WINDOW.zw;
	// The sprite's own outline is left to the rasteriser, as a whole sprite's is.
	ap_owned = mix(ap_owned, span, bvec4(greaterThan(span.xy, vec2(0.0)), lessThan(span.zw, vec2(1.0))));
	vec2 reach = OVERLAP * (abs(toSpan[0]) + abs(toSpan[1]));
	return clamp(span + vec4(-reach, reach), 0.0, 1.0);
}
#endif

void main() {
	uint kind = ap_word >> 29;
	int camera = 2 * int((ap_word >> 24) & 31u);
	ivec2 row = ivec2(5 * int(ap_word & 127u), int((ap_word & 0x3fffffu) >> 7));
	vec4 visible = texelFetch(ap_table, row, 0);
	vec4 stored = texelFetch(ap_table, row + ivec2(1, 0), 0);
	vec4 canvas = texelFetch(ap_table, row + ivec2(2, 0), 0); // size, pivot
	vec4 page = texelFetch(ap_table, row + ivec2(3, 0), 0);   // corner, placement, texture
	vec4 source = texelFetch(ap_table, row + ivec2(4, 0), 0); // size, texels per pixel
	int placement = int(page.z), storage = (placement >> 5) & 3;

	int slot = 0;
	bool found = false;
	for (int i = 0; i < AP_SLOTS; i++) {
		if (ap_ids[i] == int(page.w)) {
			slot = i;
			found = true;
		}
	}
	bool solid = page.w == 0.0;
	vec4 image = solid ? vec4(0.0, 0.0, 1.0, 0.0) : ap_slots[slot];
	bool hidden = kind == EXTRA || canvas.x == 0.0 || !(found || solid);

	bool styled = AP_EFFECTS != 0 && (ap_word & STYLED) != 0u;
	bool shaded = (ap_word & SHADED) != 0u || ALL_SHADED != 0.0;
	vec4 shape0 = uintBitsToFloat(styled ? ap_last0 : ap_next0), shape1 = uintBitsToFloat(styled ? ap_last1 : ap_next1);
	view = ap_cameras[camera];
	lens = ap_cameras[camera + 1];
	heading = direction(ap_turn.z);
	origin = kind != SPRITE ? ap_turn.xy : (ap_turn.x > 1e29 ? canvas.zw : ap_turn.xy) * source.xy;

	// The quad fills box, in the op's pixels, with the shown part of the canvas.
	bool boxed = kind >= CROP && kind <= TILE;
	vec4 box = boxed || kind == CIRCLE ? shape0 : vec4(0.0, 0.0, source.xy);
	vec4 shown = boxed ? shape1 * source.zwzw : vec4(0.0, 0.0, canvas.xy);
	vec4 edges = kind == CROP ? vec4(floor(shown.xy + 1e-3), ceil(shown.zw - 1e-3)) : vec4(0.0, 0.0, canvas.xy);

	// Only a span of the box is drawn, unless a material may paint where the sprite is clear.
	vec4 span = vec4(0.0, 0.0, 1.0, 1.0);
	if (kind <= PIECE && !(AP_CUSTOM != 0 && shaded)) {
		vec4 inside = (visible - shown.xyxy) / (shown.zw - shown.xy).xyxy;
		span = mix(span, inside, bvec4(greaterThan(visible.xy, shown.xy), lessThan(visible.zw, shown.zw)));
		hidden = hidden || span.x >= span.z || span.y >= span.w;
	}
#if AP_PARTS
	ap_anchor = vec2(0.0);
	ap_fromPixel = vec4(0.0);
	ap_owned = vec4(-FAR, -FAR, FAR, FAR);
	if (storage == PART && (ap_turn.z != 0.0 || lens.y != 0.0)) span = overlapped(span, box, image.z);
#endif
#if AP_EFFECTS
	if (kind == CIRCLE && lens.w == 0.0) { // room for its smooth edge
		span += vec4(-1.0, -1.0, 1.0, 1.0) / max((box.z - box.x) * length(lens.xy), 1.0);
	}
#endif

	vec2 t = between(span, vec2(float(gl_VertexID & 1), float(gl_VertexID >> 1)));
	vec2 world = kind == QUAD ? between(t.y == 0.0 ? shape0 : shape1, t.xx) : localToWorld(between(box, t));
	vec2 screen = kind >= QUAD ? worldToScreen(world) : boxToScreen(box, t);
	if (image.z > 0.0) screen = untied(screen);
	gl_Position = vec4(screen * SURFACE.xy + SURFACE.zw, -1.0, 1.0);

	vec2 along = vec2(ivec2(placement, placement >> 2) & 3) - 1.0;
	vec4 axes = ((placement & 16) == 0 ? vec4(along.x, 0.0, 0.0, along.y) : vec4(0.0, along, 0.0)) * image.xyxy;
	vec2 corner = page.xy * image.xy;
	hold(solid ? vec4(FAR) : stored, edges, axes, corner);
#if AP_LOOKUP
	ap_grid = vec4(0.0);
	if (storage == IN_PARTS) {
		// The grid stands in for the layer. Its rim is clear, so what lies beyond is held to that.
		ap_grid = vec4(page.xy, image.xy);
		axes = vec4(1.0, 0.0, 0.0, 1.0);
		corner = -stored.xy;
		ap_held = clamp(edges + vec4(0.5, 0.5, -0.5, -0.5), stored.xyxy + 0.25, stored.zwzw - 0.25) + corner.xyxy;
	}
#endif
	ap_point = between(shown, t);
	ap_tint = ap_color;
	ap_image = vec2(solid ? -1 : placement >> 7, slot);
	// Most sprites need nothing of the canvas, and so spare each pixel the map.
	// They do so in every variant, so that batching changes no rounding.
	bool direct = image.z == 0.0 && (int(image.w) & MIP_LEVELS) == 0 && kind != TILE && !(AP_CUSTOM != 0 && shaded);
	if (direct) ap_point = corner + mat2(axes) * ap_point;
#if AP_MAPPED
	ap_axes = direct ? vec4(1.0, 0.0, 0.0, 1.0) : axes;
	ap_corner = vec4(direct ? vec2(0.0) : corner, image.z, int(image.w) & STRAIGHT);
#endif
#if AP_EFFECTS || AP_CUSTOM
	ap_canvas = vec4(canvas.xy, kind == TILE, shaded);
#endif

#if AP_EFFECTS
	float depth = styled ? uintBitsToFloat(ap_next1.z) : CALL_DEPTH;
	gl_Position.z = 2.0 * clamp(depth, 0.0, 1.0) - 1.0;
	if (lens.w != 0.0) {
		gl_Position = mat4(ap_cameras[camera + 2], ap_cameras[camera + 3], ap_cameras[camera + 4], ap_cameras[camera + 5]) * vec4(world, depth, 1.0);
		gl_Position.y *= -sign(SURFACE.y); // a target is drawn upside down
	}
	vec4 clip = styled ? vec4(halves(ap_next1.x), halves(ap_next1.y)) : vec4(-FAR, -FAR, FAR, FAR);
	clip = clip * WINDOW.xyxy + WINDOW.zwzw;
	ap_clip = vec4(min(clip.xy, clip.zw), max(clip.xy, clip.zw));
	ap_flash = styled ? vec4((uvec4(ap_next1.w) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0 : CALL_FLASH;
	ap_finish = vec3(kind != CIRCLE ? 1.0 : shape1.x > 0.0 ? shape1.x : -FAR, shaded ? OPACITY : 1.0, CUTOUT);
#endif

#if AP_CUSTOM
	ap_world = world;
	ap_data = styled ? uintBitsToFloat(ap_next0) : CALL_DATA;
	ap_basis = vec4(heading * sign(ap_place.z), vec2(-heading.y, heading.x) * sign(ap_place.w));
	if (kind == QUAD) {
		ap_basis = vec4(normalize(shape0.zw - shape0.xy + shape1.zw - shape1.xy), normalize(shape1.xy - shape0.xy + shape1.zw - shape0.zw));
	}
#endif

	if (hidden) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
