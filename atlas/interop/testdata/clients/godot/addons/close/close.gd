# Closes the editor once it has imported the project's pictures.
tool
extends EditorPlugin


func _enter_tree():
	get_editor_interface().get_resource_filesystem().connect("resources_reimported", self, "close")


func close(_resources):
	get_tree().quit()
