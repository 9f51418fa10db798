//! A live match in the terminal.

cfg_select! {
    target_family = "wasm" => {
        mod absent;

        pub use absent::{is_available, show};
    }
    _ => {
        mod colours;
        mod draw;
        mod frames;
        mod notices;
        mod pace;
        mod panel;
        #[cfg(test)]
        mod tests;
        mod view;

        pub use frames::{is_available, show};
    }
}
