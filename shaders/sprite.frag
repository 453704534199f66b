layout(location = 0) out vec4 ap_result;

vec4 ap_fetch(float slot, vec3 at, float level);

float ap_level = 0.0;

// Where a point of the canvas is stored, and how much of what lies there shows.
struct ap_Texel {
	vec3 at;
	float slot, cover;
};

bool ap_outside(vec2 point, vec4 area) { return any(lessThan(point, area.xy)) || any(greaterThanEqual(point, area.zw)); }

#if AP_LOOKUP
uniform highp usampler2D ap_cells; // gpu.Cell

// Reports whether a cell's area holds a point, which is given twice over in four
// bytes. All four sides are compared at once: a byte keeps its top bit through
// the subtraction if the point is not before that side.
bool ap_holds(uint area, uint point) { return (((point | 0x80808080u) - area) & 0x80808080u) == 0x8080u; }

// A sprite in parts is drawn as if its grid were a layer. This finds where a
// point of the grid is really stored. Each cell heads a list of parts.
ap_Texel ap_lookUp(vec2 point) {
	vec2 place = floor(point / AP_CELL_SIDE), local = point - place * AP_CELL_SIDE;
	ivec2 halves = ivec2(2.0 * local);
	uint bytes = uint(halves.x | halves.y << 8) * 0x10001u;
	uint index = uint(int(ap_grid.x + place.y * ap_grid.y + place.x));
	// A pixel that has found its cell stays on it, since llvmpipe goes on fetching
	// for it while its neighbours search. It would run a while loop once more still.
	uvec4 cell;
	uint onward;
	do {
		cell = texelFetch(ap_cells, ivec2(index % AP_CELLS_PER_LINE, index / AP_CELLS_PER_LINE), 0);
		onward = ap_holds(cell.x, bytes) ? 0u : cell.w;
		index += onward;
	} while (onward != 0u);

	ivec2 corner = ivec2(cell.y & 0xffffu, cell.y >> 16);
	int placement = int(cell.z);
	vec2 along = vec2(ivec2(placement, placement >> 2) & 3) - 1.0;
	local = local * along + 0.5 * (1.0 - abs(along));
	vec2 at = vec2(corner) - AP_CELL_BIAS + ((placement & 16) == 0 ? local : local.yx);
#if AP_SCATTERED
	float slot = ap_image.y + float((placement >> 5) & 3);
	at *= ap_slots[int(slot)].xy;
#else
	float slot = ap_image.y;
	at *= ap_grid.zw;
#endif
	// Pixels that are clear all read one texel, which stays in the cache.
	float cover = float(ap_holds(cell.x, bytes));
	return ap_Texel(vec3(at, placement >> 7) * cover, slot, cover);
}
#endif

ap_Texel ap_locate(vec2 point) {
#if AP_NEAREST
	if (ap_corner.z > 0.0) point = floor(point) + 0.5;
#endif
#if AP_MAPPED
	point = ap_corner.xy + ap_axes.xy * point.x + ap_axes.zw * point.y;
#endif
	// Positive floats sort as their bits do, and integers need no care for NaN.
	vec2 held = intBitsToFloat(clamp(floatBitsToInt(point), floatBitsToInt(ap_held.xy), floatBitsToInt(ap_held.zw)));
	ap_Texel texel = ap_Texel(vec3(held, ap_image.x), ap_image.y, 1.0);
#if AP_FADE
	vec2 past = point - held, cover = max(1.0 - abs(past) * ap_fade.xy - past * ap_fade.zw, 0.0);
	texel.cover = cover.x * cover.y;
#endif
#if AP_LOOKUP
	bool inParts = ap_grid.y > 0.0;
	ap_Texel part = ap_lookUp(inParts ? held : vec2(0.0));
	texel = ap_Texel(inParts ? part.at : texel.at, inParts ? part.slot : texel.slot, inParts ? part.cover : texel.cover);
#endif
	return texel;
}

vec4 ap_read(ap_Texel texel) {
#if AP_SCATTERED && AP_INDEXED
	// An index must be the same for a whole sprite, so each array that it lies in is read.
	vec4 color = vec4(0.0);
	float slot = ap_image.y, last = slot + (ap_grid.y > 0.0 ? ap_image.x : 0.0);
	do {
		vec4 there = ap_fetch(slot, slot == texel.slot ? texel.at : vec3(0.0), ap_level); // which stays in the cache
		if (slot == texel.slot) color = there;
	} while (++slot <= last);
	return color;
#else
	return ap_fetch(texel.slot, texel.at, ap_level);
#endif
}

vec4 ap_colorOf(ap_Texel texel) {
	vec4 color = ap_read(texel);
#if AP_EFFECTS
	color.rgb *= ap_corner.w > 0.0 ? color.a : 1.0;
#endif
#if AP_FADE || AP_LOOKUP
	color *= texel.cover;
#endif
	return ap_image.x < 0.0 ? vec4(1.0) : color;
}

#if AP_CUSTOM
// What a material may use; docs/drawing.md describes it.

#define Texture sampler2DArray

uniform ivec4 ap_companions[AP_SLOTS]; // layers after the page's own, or 0

vec2 spriteSize() { return ap_canvas.xy; }

// The pixel's own place and colour. A plain sprite needs them, and so do most
// materials. A driver that runs both sides of a branch would find them twice.
vec2 ap_uv;
ap_Texel ap_own;
vec4 ap_ownColor;

// By its bits, since a compiler cannot know that a float equals itself.
bool ap_isOwn(vec2 uv) { return floatBitsToInt(uv) == floatBitsToInt(ap_uv); }

vec4 sprite(vec2 uv) { return ap_isOwn(uv) ? ap_ownColor : ap_colorOf(ap_locate(uv * ap_canvas.xy)); }

vec4 companion(int index, vec2 uv) {
	ap_Texel texel = ap_own;
	if (!ap_isOwn(uv)) texel = ap_locate(uv * ap_canvas.xy);
	int layer = ap_companions[int(texel.slot)][index];
	texel.at.z += float(layer);
	return layer == 0 ? vec4(0.0) : ap_read(texel) * texel.cover;
}

vec4 repeated(Texture image, vec2 uv) { return textureLod(image, vec3(uv, 0.0), 0.0); }

vec4 clamped(Texture image, vec2 uv) {
	vec2 inset = 0.5 / vec2(textureSize(image, 0).xy);
	return repeated(image, clamp(uv, inset, 1.0 - inset));
}

// These get their names, less "ap_", unless the material has taken them.

vec4 ap_spriteData() { return ap_data; }

vec2 ap_worldPosition() { return ap_world; }

vec3 ap_worldNormal(int index, vec2 uv) {
	// A normal faces the viewer, so its blue is at least a half. Less comes of
	// filtering with the nothing around a map, where the surface counts as flat.
	vec3 map = companion(index, uv).rgb;
	vec3 normal = mix(vec3(0.0, 0.0, 1.0), (map * 255.0 - 128.0) / 127.0, min(2.0 * map.b, 1.0));
	return normalize(vec3(ap_basis.xy * normal.x - ap_basis.zw * normal.y, max(normal.z, 1e-4)));
}

vec4 shade(vec2 uv, vec4 tint);
#endif

#if AP_EFFECTS
// A flash paints over what the colour covers, or over the light that it adds.
vec4 ap_flashed(vec4 color) {
	float strength = max(max(color.r, color.g), max(color.b, color.a));
	return vec4(color.rgb * (1.0 - ap_flash.a) + ap_flash.rgb * strength, color.a);
}

// Returns how much of a pixel lies between a circle's edge and its hole.
float ap_roundness(vec2 point, float pixel) {
	vec2 inside = clamp((vec2(1.0, ap_finish.x) - length(2.0 * point - 1.0)) / (2.0 * pixel) + 0.5, 0.0, 1.0);
	return inside.x - inside.y;
}
#endif

void main() {
	vec2 point = ap_point;
#if AP_EFFECTS
	// Clamping and tiling would upset the driver's own choice of mip level.
	vec2 dx = dFdx(point), dy = dFdy(point);
	float footprint = max(dot(dx, dx), dot(dy, dy));
	ap_level = 0.5 * log2(max(footprint, 1.0));
	if (ap_canvas.z > 0.0) point = mod(point, ap_canvas.xy);
#endif

#if AP_CUSTOM
	ap_uv = point / ap_canvas.xy;
	ap_own = ap_locate(point);
	ap_ownColor = ap_colorOf(ap_own);
	vec4 color = ap_canvas.w > 0.0 ? shade(ap_uv, ap_tint) : ap_ownColor * ap_tint;
#else
	vec4 color = ap_colorOf(ap_locate(point)) * ap_tint;
#endif

#if AP_EFFECTS
	if (ap_flash != vec4(0.0)) color = ap_flashed(color);
	if (ap_finish.x < 1.0) color *= ap_roundness(point, sqrt(footprint));
	if (ap_outside(gl_FragCoord.xy, ap_clip) || all(lessThan(abs(color), ap_finish.zzzz))) discard;
	color.a *= ap_finish.y;
#endif
#if AP_PARTS
	vec2 offset = gl_FragCoord.xy - ap_anchor;
	if (ap_outside(ap_fromPixel.xy * offset.x + ap_fromPixel.zw * offset.y, ap_owned)) discard;
#endif
	ap_result = color;
}
