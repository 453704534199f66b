uniform highp sampler2DArray ap_textures[AP_SLOTS];

vec4 ap_fetch(float slot, vec3 at, float level) {
#if AP_INDEXED
	return textureLod(ap_textures[int(slot)], at, level);
#else // GLSL 3.30 indexes samplers only by constants
#if AP_SLOTS > 4
	if (slot > 9.5) return textureLod(ap_textures[10], at, level);
	if (slot > 8.5) return textureLod(ap_textures[9], at, level);
	if (slot > 7.5) return textureLod(ap_textures[8], at, level);
	if (slot > 6.5) return textureLod(ap_textures[7], at, level);
	if (slot > 5.5) return textureLod(ap_textures[6], at, level);
	if (slot > 4.5) return textureLod(ap_textures[5], at, level);
	if (slot > 3.5) return textureLod(ap_textures[4], at, level);
#endif
#if AP_SLOTS > 2
	if (slot > 2.5) return textureLod(ap_textures[3], at, level);
	if (slot > 1.5) return textureLod(ap_textures[2], at, level);
#endif
#if AP_SLOTS > 1
	if (slot > 0.5) return textureLod(ap_textures[1], at, level);
#endif
	return textureLod(ap_textures[0], at, level);
#endif
}
