class_name WayfieldInstall
extends RefCounted
## Tells whether the native library has loaded. It names none of its classes, so it always runs.

const EXTENSION: String = "res://addons/wayfield/wayfield.gdextension"


## Returns whether the library has loaded. If not, it prints what to do.
static func verify() -> bool:
	if ClassDB.class_exists(&"WayfieldMap"):
		return true
	if OS.has_feature("web"):
		push_error("Wayfield has no extension for web exports, so none of its classes exist here.")
		return false
	var platform: String = "%s on %s" % [OS.get_name(), Engine.get_architecture_name()]
	push_error("Wayfield has not loaded for %s. It needs Godot 4.3 or later." % platform)
	push_error("Put the library for this platform where %s says, then restart." % EXTENSION)
	push_error("It is in the released add-on; docs/godot.md says how to build one.")
	return false
