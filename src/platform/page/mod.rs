//! The web page that the game runs in. `web/host.js` is the other side of these functions.

pub mod files;

use wasm_bindgen::prelude::wasm_bindgen;

use super::NamedFile;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    /// The names and values of the address's query, by turns.
    #[wasm_bindgen(js_name = addressWords)]
    fn address_words() -> Vec<String>;

    /// Puts these names and values into the address, without loading anything.
    #[wasm_bindgen(js_name = setAddress)]
    fn set_address_words(words: Vec<String>);

    /// Opens the browser's picker. The file then comes from [`take_handed_file`], as a dropped one does.
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();

    #[wasm_bindgen(js_name = takeHandedName)]
    fn take_handed_name() -> Option<String>;

    /// Whether the tab has been hidden since the last call.
    #[wasm_bindgen(js_name = takeWasHidden)]
    pub fn take_was_hidden() -> bool;

    /// Takes the loading screen away.
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game();

    /// Sets the body's `data-result`, or removes it.
    #[wasm_bindgen(js_name = showResult)]
    pub fn show_result(json: Option<String>);

    /// Covers the game with a message.
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(text: &str);

    #[wasm_bindgen(js_name = copyAddress)]
    pub fn copy_address();
}

/// The CSS selector of the canvas that the game is drawn on.
pub const CANVAS: &str = "#game";

/// The query's names and values, in their order.
pub fn address() -> Vec<(String, String)> {
    address_words().chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect()
}

pub fn set_address(options: &[(&str, String)]) {
    set_address_words(options.iter().flat_map(|(name, value)| [name.to_string(), value.clone()]).collect());
}

/// The next file that the player has picked or dropped.
pub fn take_handed_file() -> Option<NamedFile> {
    take_handed_name().map(NamedFile::at)
}

/// A panic would otherwise leave the last frame standing, with no word of why.
pub fn show_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.payload_as_str().unwrap_or("unknown cause");
        show_failure(&format!("The game has crashed, and a reload starts it again. The cause: {cause}"));
    }));
}
