extends SceneTree
## Runs each `test_` method of the script that extends this, or those that the user arguments name.
##
## A test fails if a check does, or if the engine logs an error that `expect_error` does not claim.
## Nodes that it leaves in the tree are freed.

const MOST_MILLISECONDS: int = 300_000

var _log: ErrorLog = ErrorLog.new()
var _failures: PackedStringArray = []


class ErrorLog:
	extends Logger
	var _mutex: Mutex = Mutex.new()
	var _errors: PackedStringArray = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		_mutex.lock()
		_errors.append(code + " " + rationale)
		_mutex.unlock()

	func take() -> PackedStringArray:
		_mutex.lock()
		var errors: PackedStringArray = _errors
		_errors = []
		_mutex.unlock()
		return errors


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	var chosen: PackedStringArray = OS.get_cmdline_user_args()
	var passed: int = 0
	var failed: int = 0
	for method: Dictionary in get_script().get_script_method_list():
		var test: String = method.name
		if not test.begins_with("test_") or not (chosen.is_empty() or test in chosen):
			continue
		await call(test)
		paused = false
		for node: Node in root.get_children():
			node.free()
		await frames(1)
		_failures.append_array(_log.take())
		print("ok " if _failures.is_empty() else "FAILED ", test)
		for failure: String in _failures:
			print("  ", failure)
		passed += int(_failures.is_empty())
		failed += int(not _failures.is_empty())
		_failures.clear()
	OS.remove_logger(_log)
	print("ALL PASSED" if failed == 0 and passed > 0 else "%d FAILED" % failed)
	quit(int(failed > 0))


## Ends a run that waits for what never comes.
func _process(_delta: float) -> bool:
	return Time.get_ticks_msec() > MOST_MILLISECONDS


## Waits until so many physics frames have begun.
func frames(count: int) -> void:
	for frame: int in count:
		await physics_frame


func check(holds: bool, what: String = "a check") -> void:
	if not holds:
		var caller: Array = get_stack().filter(
			func(frame: Dictionary) -> bool: return not frame.source.ends_with("suite.gd")
		)
		_failures.append("line %s: %s" % [caller[0].line if caller else "?", what])


func equal(got: Variant, expected: Variant, what: String = "") -> void:
	var is_same_type: bool = typeof(got) == typeof(expected) or expected == null
	check(is_same_type and got == expected, "%s got %s, not %s" % [what, got, expected])


## For numbers and vectors.
func near(got: Variant, expected: Variant, tolerance: float, what: String = "") -> void:
	var gap: float = (
		absf(got - expected) if got is float or got is int else got.distance_to(expected)
	)
	check(gap <= tolerance, "%s got %s, not within %s of %s" % [what, got, tolerance, expected])


## Checks that one error has been logged since the last call, and that it has this text.
func expect_error(text: String) -> void:
	var errors: PackedStringArray = _log.take()
	check(
		errors.size() == 1 and text in errors[0], "got %s, not one error of '%s'" % [errors, text]
	)
