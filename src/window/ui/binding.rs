//! A line of the help, with the keys that it describes and the actions that they send.

use bevy::prelude::Commands;
use bevy_egui::egui::Key;

use crate::window::base::action::Action;

pub const DIGITS: [Key; 8] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8];

pub struct Binding {
    pub shown: String,
    pub meaning: String,
    pub keys: Vec<BoundKey>,
    /// Whether the action is sent again and again while the key is held.
    pub repeats: bool,
}

pub struct BoundKey {
    pub key: Key,
    pub send_action: Box<dyn Fn(&mut Commands)>,
}

impl Binding {
    pub fn new(shown: &str, meaning: &str) -> Self {
        Self { shown: shown.into(), meaning: meaning.into(), keys: Vec::new(), repeats: false }
    }

    /// Binds the digits from 1 upwards to these actions, each of which has a name for the help.
    pub fn digits<A: Action>(verb: &str, choices: &[(&str, A)]) -> Self {
        let names = Vec::from_iter(choices.iter().map(|&(name, _)| name));
        let mut binding = Self::new(&format!("1 to {}", choices.len()), &format!("{verb} {}", names.join(", ")));
        for (digit, (_, action)) in DIGITS.into_iter().zip(choices) {
            binding = binding.key(digit, action.clone());
        }
        binding
    }

    /// A key sends one action: if it is bound twice, only the first counts. A `Shortcut` can stand for several.
    pub fn key(mut self, key: Key, action: impl Action) -> Self {
        let send_action = Box::new(move |commands: &mut Commands| {
            commands.write_message(action.clone());
        });
        self.keys.push(BoundKey { key, send_action });
        self
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }
}
