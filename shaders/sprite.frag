in vec2 ap_point;
flat in vec4 ap_tint;
flat in vec4 ap_canvas;
flat in vec4 ap_edges;
flat in vec4 ap_stored;
flat in vec4 ap_axes;
flat in vec4 ap_page;

layout(location = 0) out vec4 ap_result;

uniform sampler2DArray ap_textures[AP_SLOTS];

float ap_level;

// GLSL 3.30 indexes samplers only by constants.
vec4 ap_fetch(vec3 at) {
	float slot = ap_page.w;
#if AP_SLOTS > 4
	if (slot > 6.5) return textureLod(ap_textures[7], at, ap_level);
	if (slot > 5.5) return textureLod(ap_textures[6], at, ap_level);
	if (slot > 4.5) return textureLod(ap_textures[5], at, ap_level);
	if (slot > 3.5) return textureLod(ap_textures[4], at, ap_level);
#endif
#if AP_SLOTS > 2
	if (slot > 2.5) return textureLod(ap_textures[3], at, ap_level);
	if (slot > 1.5) return textureLod(ap_textures[2], at, ap_level);
#endif
#if AP_SLOTS > 1
	if (slot > 0.5) return textureLod(ap_textures[1], at, ap_level);
#endif
	return slot < 0.0 ? vec4(1.0) : textureLod(ap_textures[0], at, ap_level);
}

// Samples the canvas: clamped at its edges, and clear where the page holds
// none of it. So no neighbour shows, with or without a gutter.
vec4 ap_sample(vec2 point, float layer) {
	point = ap_canvas.z > 0.0 ? floor(point) + 0.5 : point;
	point = min(max(point, ap_edges.xy), ap_edges.zw);
	vec2 held = clamp(point, ap_stored.xy, ap_stored.zw);
	vec2 cover = max(1.0 - abs(point - held), 0.0);
	vec2 at = ap_page.xy + ap_axes.xy * held.x + ap_axes.zw * held.y;
	return ap_fetch(vec3(at, ap_page.z + layer)) * (cover.x * cover.y);
}

#if AP_CUSTOM
// What a material may use; docs/drawing.md describes it.

#define Texture sampler2DArray

uniform ivec4 ap_companions[AP_SLOTS]; // layers after the page's own, or 0

vec2 spriteSize() { return ap_canvas.xy; }

vec4 sprite(vec2 uv) { return ap_sample(uv * ap_canvas.xy, 0.0); }

vec4 companion(int index, vec2 uv) {
	int layer = ap_page.w < 0.0 ? 0 : ap_companions[int(ap_page.w)][index];
	return layer == 0 ? vec4(0.0) : ap_sample(uv * ap_canvas.xy, float(layer));
}

vec4 repeated(Texture image, vec2 uv) { return textureLod(image, vec3(uv, 0.0), 0.0); }

vec4 clamped(Texture image, vec2 uv) {
	vec2 inset = 0.5 / vec2(textureSize(image, 0).xy);
	return repeated(image, clamp(uv, inset, 1.0 - inset));
}

vec4 shade(vec2 uv, vec4 tint);
#endif

void main() {
	// Clamping and tiling would upset the driver's own choice of mip level.
	vec2 dx = dFdx(ap_point), dy = dFdy(ap_point);
	ap_level = 0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0));
	vec2 point = ap_canvas.w > 0.0 ? mod(ap_point, ap_canvas.xy) : ap_point;
#if AP_CUSTOM
	ap_result = shade(point / ap_canvas.xy, ap_tint);
#else
	ap_result = ap_sample(point, 0.0) * ap_tint;
#endif
}
