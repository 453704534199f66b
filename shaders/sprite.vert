// One instance is one queue.Record. A wide record keeps eight more numbers in
// the record after it, which ap_extra0 and ap_extra1 read ahead.
layout(location = 0) in vec4 ap_place; // position, scale
layout(location = 1) in vec3 ap_turn;  // origin, angle
layout(location = 2) in vec4 ap_color;
layout(location = 3) in uint ap_word;  // kind, camera, row of the table
layout(location = 4) in vec4 ap_extra0;
layout(location = 5) in vec4 ap_extra1;

const uint SPRITE = 0u, GLYPH = 1u, CROP = 2u, TILE = 3u, QUAD = 4u, EXTRA = 5u;

// Pixel-art edges often fall exactly on pixel centres, where drivers differ.
// Moving them this far, in pixels, settles each tie the same way.
const float TIE_BREAK = 1.0 / 128.0;

uniform sampler2D ap_table;      // five texels for each gpu.Row
uniform vec4 ap_surface;         // pixels to clip space: scale, offset
uniform vec4 ap_cameras[64];     // two for each gpu.Camera
uniform int ap_ids[AP_SLOTS];    // the texture in each slot
uniform vec4 ap_slots[AP_SLOTS]; // 1/width, 1/height, nearest

out vec2 ap_point;        // on the canvas, in texels
flat out vec4 ap_tint;
flat out vec4 ap_canvas;  // size, nearest, tiled
flat out vec4 ap_edges;   // centres of the outermost texels that may be shown
flat out vec4 ap_stored;  // the same, of those that the page holds
flat out vec4 ap_axes;    // canvas to page: a 2x2 matrix
flat out vec4 ap_page;    // canvas to page: offset; then layer, slot

vec2 rotate(vec2 v, vec2 by) { return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x); }

// Unlike some drivers' mix, this is exact at both ends, so neighbours meet.
vec2 between(vec4 box, vec2 t) { return box.xy * (1.0 - t) + box.zw * t; }

vec4 view, lens;
vec2 origin, heading;

vec2 worldToScreen(vec2 world) { return rotate(world - view.xy, lens.xy) + view.zw; }

vec2 localToScreen(vec2 local) {
	return worldToScreen(ap_place.xy + rotate((local - origin) * ap_place.zw, heading));
}

vec2 snapped(vec2 local) { return floor(localToScreen(local) + (0.5 - TIE_BREAK)); }

// Snapping moves the corners of the whole box, so that trimming changes nothing.
vec2 boxToScreen(vec4 box, vec2 t) {
	vec2 across = rotate(heading, lens.xy);
	if (lens.z == 0.0 || abs(across.x * across.y) > 1e-4 * dot(across, across)) {
		return localToScreen(between(box, t));
	}
	vec2 first = snapped(box.xy);
	return first + (snapped(box.zy) - first) * t.x + (snapped(box.xw) - first) * t.y;
}

void main() {
	uint kind = ap_word >> 29u;
	int camera = 2 * int((ap_word >> 24u) & 31u);
	ivec2 row = ivec2(5 * int(ap_word & 127u), int((ap_word & 0xffffffu) >> 7u));
	vec4 visible = texelFetch(ap_table, row, 0);
	vec4 stored = texelFetch(ap_table, row + ivec2(1, 0), 0);
	vec4 canvas = texelFetch(ap_table, row + ivec2(2, 0), 0); // size, pivot
	vec4 page = texelFetch(ap_table, row + ivec2(3, 0), 0);   // offset, 4*layer+rotation, texture
	vec4 source = texelFetch(ap_table, row + ivec2(4, 0), 0); // size, texels per pixel

	float slot = -1.0; // solid colour
	vec4 image = vec4(1.0);
	for (int i = 0; i < AP_SLOTS; i++) {
		if (ap_ids[i] == int(page.w)) {
			slot = float(i);
			image = ap_slots[i];
		}
	}

	view = ap_cameras[camera];
	lens = ap_cameras[camera + 1];
	heading = ap_turn.z == 0.0 ? vec2(1.0, 0.0) : vec2(cos(ap_turn.z), sin(ap_turn.z));
	origin = ap_turn.xy;

	vec2 t = vec2(float(gl_VertexID & 1), float(gl_VertexID >> 1));
	vec4 part = vec4(0.0, 0.0, canvas.xy);
	vec4 box = vec4(0.0, 0.0, source.xy);
	if (kind == SPRITE) {
		origin = (origin.x > 1e29 ? canvas.zw : origin) * box.zw;
#if !AP_CUSTOM // a material may paint where the sprite is clear
		t = between(visible, t) / canvas.xy;
#endif
	}
	ap_edges = part;
	if (kind == CROP || kind == TILE) {
		box = ap_extra0;
		part = ap_extra1 * source.zwzw;
	}
	if (kind == CROP) {
		ap_edges = vec4(floor(part.xy + 1e-3), ceil(part.zw - 1e-3));
	}
	vec2 screen = kind == QUAD ? worldToScreen(between(t.y == 0.0 ? ap_extra0 : ap_extra1, t.xx)) : boxToScreen(box, t);
	screen -= image.z * TIE_BREAK;

	bool hidden = kind == EXTRA || canvas.x == 0.0 || (slot < 0.0 && page.w != 0.0);
	gl_Position = hidden ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(screen * ap_surface.xy + ap_surface.zw, 0.0, 1.0);

	int rotation = int(page.z) & 3;
	vec2 right = rotation == 0 ? vec2(1.0, 0.0) : vec2(0.0, rotation == 1 ? 1.0 : -1.0);
	ap_point = between(part, t);
	ap_tint = ap_color;
	ap_canvas = vec4(canvas.xy, image.z, kind == TILE ? 1.0 : 0.0);
	ap_edges += vec4(0.5, 0.5, -0.5, -0.5);
	ap_stored = stored + vec4(0.5, 0.5, -0.5, -0.5);
	ap_axes = vec4(right, -right.y, right.x) * image.xyxy;
	ap_page = vec4(page.xy * image.xy, float(int(page.z) >> 2), slot);
}
