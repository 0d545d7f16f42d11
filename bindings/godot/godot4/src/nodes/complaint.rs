//! The errors of work that no script called for.

use super::is_editor;
use godot::prelude::*;
use wayfield::{Error, Result};

/// What is wrong with a node. The game prints it once, and the editor shows it as a configuration warning.
#[derive(Default)]
pub struct Complaint(Option<Error>);

impl Complaint {
    pub fn note<T>(&mut self, node: &Gd<Node>, outcome: Result<T>) -> Option<T> {
        let error = outcome.as_ref().err();
        if self.0.as_ref() != error {
            self.0 = error.cloned();
            if is_editor() {
                node.clone().call_deferred("update_configuration_warnings", &[]);
            } else if let Some(error) = error {
                let name = if node.is_inside_tree() {
                    node.get_path().to_string()
                } else {
                    node.get_name().to_string()
                };
                godot_error!("Wayfield: {name}: {error}");
            }
        }
        outcome.ok()
    }

    /// It, and some other warnings, as sentences.
    pub fn warnings(&self, others: impl IntoIterator<Item = String>) -> PackedStringArray {
        let sentence = |mut text: String| {
            text.get_mut(..1).map(str::make_ascii_uppercase);
            GString::from(&(text + "."))
        };
        self.0.iter().map(Error::to_string).chain(others).map(sentence).collect()
    }
}
