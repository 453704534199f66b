// What the vertex stage hands to the fragment stage. Areas are left, top, right
// and bottom.
// Mesa clips a noperspective varying wrongly at the corners of the screen.
AP_VARYING vec2 ap_point; // on the canvas, in texels
flat AP_VARYING vec4 ap_tint;
flat AP_VARYING vec4 ap_edges;  // centres of the outermost texels that may be shown
flat AP_VARYING vec4 ap_stored; // the same, of those that the page holds
flat AP_VARYING vec4 ap_axes;   // canvas to page: a 2x2 matrix
flat AP_VARYING vec4 ap_page;   // canvas to page: offset; then layer, slot
flat AP_VARYING vec4 ap_traits; // solid colour, nearest filter, straight alpha, in parts

#if AP_EFFECTS
flat AP_VARYING vec4 ap_canvas; // size, tiled, shaded
flat AP_VARYING vec4 ap_clip;   // in gl_FragCoord's terms
flat AP_VARYING vec4 ap_flash;
flat AP_VARYING vec3 ap_finish; // a circle's hole or 1, opacity, the least colour that is drawn
#endif

#if AP_PARTS
flat AP_VARYING vec4 ap_fromPixel; // gl_FragCoord to canvas: a 2x2 matrix, or 0 if this is no part
flat AP_VARYING vec4 ap_anchor;    // one point in both
flat AP_VARYING vec4 ap_owned;     // the area of the canvas that this part draws
#endif

#if AP_CUSTOM
AP_VARYING vec2 ap_world;
flat AP_VARYING vec4 ap_data;
flat AP_VARYING vec4 ap_basis; // the canvas's right and down in the world
#endif

uniform vec4 ap_slots[AP_SLOTS]; // 1/width, 1/height, nearest filter, straight alpha
