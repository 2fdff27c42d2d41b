class_name Text
## The sample's labels.

const BRIGHT := Color(0.96, 0.95, 0.9)
const DIM := Color(0.8, 0.85, 0.94)


static func add(parent: Node, text: String, size: int, color: Color) -> Label:
	var label := Label.new()
	label.text = text
	label.add_theme_font_size_override("font_size", size)
	label.add_theme_color_override("font_color", color)
	label.add_theme_color_override("font_outline_color", Color(0.02, 0.02, 0.06, 0.8))
	label.add_theme_constant_override("outline_size", 5)
	parent.add_child(label)
	return label
