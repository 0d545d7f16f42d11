extends CharacterBody2D
## Moves by the arrow keys, or toward the pointer while a button is held. It has no agent.

const SPEED: float = 190.0


func _physics_process(_delta: float) -> void:
	var direction: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		direction = ((get_global_mouse_position() - global_position) / 16.0).limit_length()
	velocity = direction * SPEED
	if velocity:
		rotation = velocity.angle()
	move_and_slide()
