//! The window's colours and type.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, Ui, vec2};

use crate::basics::palette::{COLONY_COLOURS, GOLD, Rgb, VOID, blend};

pub const PANEL: Color32 = colour(VOID);
pub const CARD: Color32 = Color32::from_rgb(39, 33, 29);
pub const WELL: Color32 = Color32::from_rgb(11, 9, 9);
pub const EDGE: Color32 = Color32::from_rgb(64, 55, 48);
pub const TEXT: Color32 = Color32::from_rgb(236, 227, 214);
pub const FAINT: Color32 = Color32::from_rgb(168, 155, 140);
pub const ACCENT: Color32 = colour(GOLD);
pub const ALARM: Color32 = Color32::from_rgb(255, 128, 112);
/// Behind text that lies over the map.
pub const VEIL: Color32 = Color32::from_rgba_premultiplied(14, 12, 10, 251);

pub const fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn colony(index: usize) -> Color32 {
    colour(COLONY_COLOURS[index])
}

/// Lighter, as the darkest colonies would be hard to read.
pub fn colony_text(index: usize) -> Color32 {
    colour(blend(COLONY_COLOURS[index], [255; 3], 0.3))
}

pub fn apply(ui: &mut Ui) {
    let context = ui.ctx().clone();
    if context.global_style().visuals.panel_fill == PANEL {
        return;
    }
    context.set_theme(egui::Theme::Dark);
    // The scene must know the size of a point, so only `TextSize` may change it.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // Or a click that spans a slow frame would count as a drag, and be lost.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.global_style_mut(dress);
    ui.set_style(context.global_style());
}

fn dress(style: &mut egui::Style) {
    for (text, size) in
        [(TextStyle::Small, 11.5), (TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Heading, 18.0)]
    {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.scroll = egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };
    style.spacing.slider_rail_height = 5.0;
    style.spacing.tooltip_width = 300.0;
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
        (PANEL, PANEL, WELL, CARD);
    visuals.weak_text_color = Some(FAINT);
    visuals.error_fg_color = ALARM;
    visuals.window_stroke = Stroke::new(1.0, EDGE);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.window_shadow = egui::Shadow::NONE;
    visuals.selection.bg_fill = Color32::from_rgb(120, 88, 38);
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.45 };
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, PANEL, EDGE),
        (&mut widgets.inactive, Color32::from_rgb(56, 48, 42), Color32::TRANSPARENT),
        (&mut widgets.hovered, Color32::from_rgb(78, 66, 56), FAINT),
        (&mut widgets.active, Color32::from_rgb(104, 84, 58), ACCENT),
        (&mut widgets.open, CARD, EDGE),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(4));
        (state.bg_stroke.color, state.fg_stroke.color) = (edge, TEXT);
    }
}
