# Draws art/shots.json, which clients_test.go explains, and saves a screenshot.
extends SceneTree

var pages = []


func _initialize():
	stand_in_for_import()
	var file = File.new()
	file.open("res://art/shots.json", File.READ)
	for shot in parse_json(file.get_as_text()):
		root.add_child(create(shot))
	for _frame in 3:
		yield(self, "idle_frame")
	var picture = root.get_texture().get_data()
	picture.flip_y()
	picture.save_png("res://art/screenshot.png")
	quit()


# Only the editor imports PNG files, so put each page in the resource cache.
func stand_in_for_import():
	var path = "res://art/game.png"
	while File.new().file_exists(path):
		var image = Image.new()
		image.load(ProjectSettings.globalize_path(path))
		var texture = ImageTexture.new()
		texture.create_from_image(image, 0)
		texture.take_over_path(path)
		pages.append(texture)
		path = "res://art/game-%d.png" % pages.size()


func create(shot):
	var at = Vector2(shot.x, shot.y)
	if shot.kind == "panel":
		var panel = Panel.new()
		panel.add_stylebox_override("panel", load("res://art/game.styles/%s.tres" % shot.name))
		panel.rect_position = at
		panel.rect_size = Vector2(shot.w, shot.h)
		return panel
	var sprite = animate(shot) if shot.kind == "animation" else still(shot)
	sprite.centered = false
	sprite.position = at
	return sprite


func still(shot):
	var sprite = Sprite.new()
	sprite.texture = load("res://art/game.sprites/%s.tres" % shot.name)
	sprite.visible = sprite.texture.get_size() == Vector2(shot.w, shot.h)
	if shot.kind == "pivot":
		sprite.offset = -sprite.texture.get_meta("pivot")
	return sprite


func animate(shot):
	var sprite = AnimatedSprite.new()
	sprite.frames = load("res://art/game.tres")
	sprite.animation = shot.name
	var count = sprite.frames.get_frame_count(shot.name)
	var step = int(shot.time / 1000.0 * sprite.frames.get_animation_speed(shot.name))
	sprite.frame = step % count if sprite.frames.get_animation_loop(shot.name) else int(min(step, count - 1))
	return sprite
