// Package batch draws sprites, shapes and text with OpenGL 3.3, OpenGL ES 3.0 or
// WebGL 2 in as few draw calls as it can, and says why whenever a frame takes
// more than one.
//
// A [Batch] works on the caller's context. It and everything made from it must
// be used on the thread where that context is current. Drawing methods return
// nothing: [Batch.End] returns the frame's first error.
//
// Coordinates are pixels with y down, and angles are radians, clockwise.
// docs/drawing.md is the guide, and docs/own-gl.md lists the GL state that a
// batch changes.
//
// # Where to start
//
// A game needs only these:
//
//   - [New] makes a batch, and [Batch.Upload] makes a [Sheet] of an atlas.
//   - The sheet gives each [Sprite] and [Animation] by name.
//   - A frame is [Batch.Begin] with a [Camera] from [Screen], then [Batch.Draw]
//     with an [Op] from [At] for each sprite, then [Batch.End].
//
// The rest is there when it is wanted:
//
//   - Order and clips: [Batch.SetLayer], [Batch.SortByY], [Batch.PushClip].
//   - Simple text: [Font]. Package text draws any script, and is built on
//     [GlyphSet] and [GlyphRun], which a game has no use for.
//   - Images made at run time: [Texture], [Dynamic], [Batch.NewTarget].
//   - Shaders and blend modes: [Material].
//   - Tile maps: [Retained].
//   - What a frame cost: [Batch.Report], [Stats], [Batch.StartProfile].
package batch
