# The arrows steer a duck among random leaves, and a click makes a ripple.
extends Node2D

var duck := Vector2(60, 120)
var leaves := []
var ripple := Vector2(160, 120)
var ripple_age := 0.0

func _ready() -> void:
	randomize()
	for _i in range(12):
		leaves.append(Vector2(randf() * 320, randf() * 240))

func _input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		ripple = event.position
		ripple_age = 0.0

func _process(delta: float) -> void:
	duck.x += Input.get_action_strength("ui_right") * 120 * delta
	ripple_age += delta
	update()

func _draw() -> void:
	draw_rect(Rect2(0, 0, 320, 240), Color.steelblue)
	for leaf in leaves:
		draw_circle(leaf, 9, Color.darkgreen)
	draw_arc(ripple, 4 + ripple_age * 30, 0, TAU, 32, Color.white)
	draw_circle(duck, 12, Color.yellow)
