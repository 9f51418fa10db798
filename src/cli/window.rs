//! Opens the window, if this build has one and there is a display.

/// Evaluates to why there is no window, as the start of a sentence. If there is one, it shows
/// `Opening::$opening` and returns from the calling function.
macro_rules! show_window_or_explain {
    ($roster:expr, $($opening:tt)+) => {{
        #[cfg(feature = "window")]
        let why = match $crate::window::Display::find()? {
            $crate::platform::display::Found::Display(display) => return $crate::window::show(display, $crate::window::Opening::$($opening)+, $roster),
            $crate::platform::display::Found::Nothing(why) => why,
        };
        #[cfg(not(feature = "window"))]
        let (why, _) = ("This build has no window", $roster);
        why
    }};
}

pub(super) use show_window_or_explain;
