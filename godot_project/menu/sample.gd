class_name Sample
extends Node
## What every scene of the sample has: a headline, a line of figures, its keys, and a way out.

var hud := CanvasLayer.new()
var headline: Label
var status: Label


func _ready() -> void:
	add_child(hud)
	var column := VBoxContainer.new()
	column.mouse_filter = Control.MOUSE_FILTER_IGNORE
	column.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT, Control.PRESET_MODE_MINSIZE, 22)
	hud.add_child(column)
	headline = Text.add(column, "", 26, Text.BRIGHT)
	status = Text.add(column, "", 17, Text.DIM)
	column.add_spacer(false).mouse_filter = Control.MOUSE_FILTER_IGNORE
	Text.add(column, (_keys() + "     R  restart     Esc  menu").strip_edges(), 16, Text.DIM)
	_build()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed("ui_cancel"):
		get_tree().change_scene_to_file("res://menu/menu.tscn")


func _build() -> void:
	pass


func _keys() -> String:
	return ""
