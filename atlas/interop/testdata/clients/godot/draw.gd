# Draws the script.json of each folder in art, which clients_test.go explains,
# and saves a screenshot there.
extends SceneTree

var folder


func _initialize():
	var art = Directory.new()
	art.open("res://art")
	art.list_dir_begin(true)
	var name = art.get_next()
	while name:
		folder = "res://art/%s/" % name
		yield(draw(), "completed")
		name = art.get_next()
	quit()


func draw():
	var file = File.new()
	file.open(folder + "script.json", File.READ)
	var script = parse_json(file.get_as_text())
	var stage = Node2D.new()
	if script.premultiplied:
		stage.material = CanvasItemMaterial.new()
		stage.material.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
	for shot in script.shots:
		var item = create(shot)
		item.use_parent_material = true
		stage.add_child(item)
	root.add_child(stage)
	for _frame in 3:
		yield(self, "idle_frame")
	var picture = root.get_texture().get_data()
	picture.flip_y()
	picture.save_png(folder + "screenshot.png")
	stage.free()


func create(shot):
	var at = Vector2(shot.x, shot.y)
	if shot.kind == "panel":
		var panel = Panel.new()
		var style = load(folder + "game.styles/%s.tres" % shot.name)
		style.texture.flags &= ~Texture.FLAG_FILTER
		panel.add_stylebox_override("panel", style)
		panel.rect_position = at
		panel.rect_size = Vector2(shot.w, shot.h)
		return panel
	var sprite = animate(shot) if shot.kind == "animation" else still(shot)
	sprite.centered = false
	sprite.position = at
	return sprite


func still(shot):
	var sprite = Sprite.new()
	sprite.texture = load(folder + "game.sprites/%s.tres" % shot.name)
	sprite.visible = sprite.texture.get_size() == Vector2(shot.w, shot.h)
	if shot.kind == "pivot":
		sprite.offset = -sprite.texture.get_meta("pivot")
	return sprite


func animate(shot):
	var sprite = AnimatedSprite.new()
	sprite.frames = load(folder + "game.tres")
	sprite.animation = shot.name
	var count = sprite.frames.get_frame_count(shot.name)
	var step = int(shot.time / 1000.0 * sprite.frames.get_animation_speed(shot.name))
	sprite.frame = step % count if sprite.frames.get_animation_loop(shot.name) else int(min(step, count - 1))
	return sprite
