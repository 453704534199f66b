#define AP_MAPPED (AP_NEAREST + AP_EFFECTS + AP_CUSTOM > 0)
// Whether the parts that one sprite looks up may lie in several texture arrays.
#define AP_SCATTERED (AP_LOOKUP && AP_EFFECTS && AP_SLOTS > 1)

// What the vertex stage hands to the fragment stage. Areas are left, top, right
// and bottom. Points of a layer are texture coordinates, and points of a canvas
// are in texels.

// On the canvas; or already on the layer, if nothing needs it on the canvas.
// It is not noperspective, which Mesa clips wrongly at the corners of the screen.
AP_VARYING vec2 ap_point;
flat AP_VARYING vec4 ap_tint;
flat AP_VARYING vec4 ap_held;  // on the layer: centres of the outermost texels that may be read
flat AP_VARYING vec4 ap_fade;  // how fast the picture fades outside them: by distance, by offset
flat AP_VARYING vec2 ap_image; // layer, or -1 for a solid colour; slot

#if AP_MAPPED
flat AP_VARYING vec4 ap_axes;   // ap_point to the layer: a 2x2 matrix
flat AP_VARYING vec4 ap_corner; // its offset; then nearest filter, straight alpha
#endif

#if AP_EFFECTS || AP_CUSTOM
flat AP_VARYING vec4 ap_canvas; // size, tiled, shaded
#endif

#if AP_EFFECTS
flat AP_VARYING vec4 ap_clip;   // in gl_FragCoord's terms
flat AP_VARYING vec4 ap_flash;
flat AP_VARYING vec3 ap_finish; // a circle's hole or 1, opacity, the least colour that is drawn
#endif

#if AP_PARTS
flat AP_VARYING vec2 ap_anchor;    // the sprite's top left, in gl_FragCoord's terms
flat AP_VARYING vec4 ap_fromPixel; // from an offset on the screen to fractions of the sprite: a 2x2 matrix
flat AP_VARYING vec4 ap_owned;     // the area, in those fractions, that this part draws
#endif

#if AP_LOOKUP
// The first cell of the sprite's grid, the cells in a row, and a texel's size
// on the layer. All are 0 unless the sprite is in parts.
flat AP_VARYING vec4 ap_grid;
#endif

#if AP_CUSTOM
AP_VARYING vec2 ap_world;
flat AP_VARYING vec4 ap_data;
flat AP_VARYING vec4 ap_basis; // the canvas's right and down in the world
#endif

uniform vec4 ap_slots[AP_SLOTS]; // 1/width, 1/height, nearest filter, flags
