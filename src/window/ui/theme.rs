//! The window's colours and type.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, Ui, vec2};

use crate::basics::palette::{COLONY_COLOURS, Rgb, VOID, blend};
use crate::window::base::colours::GOLD;

pub const PANEL: Color32 = colour(VOID);
pub const CARD: Color32 = Color32::from_rgb(39, 33, 29);
pub const WELL: Color32 = Color32::from_rgb(11, 9, 9);
pub const EDGE: Color32 = Color32::from_rgb(64, 55, 48);
pub const TEXT: Color32 = Color32::from_rgb(236, 227, 214);
pub const FAINT: Color32 = Color32::from_rgb(168, 155, 140);
pub const ACCENT: Color32 = colour(GOLD);
pub const ALARM: Color32 = Color32::from_rgb(255, 128, 112);
/// The ground behind text that lies over the map.
pub const VEIL: Color32 = Color32::from_rgba_premultiplied(14, 12, 10, 251);

pub const fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn colony(index: usize) -> Color32 {
    colour(COLONY_COLOURS[index])
}

/// A colony's colour made lighter, as text in the darkest ones would be hard to read.
pub fn colony_text(index: usize) -> Color32 {
    colour(blend(COLONY_COLOURS[index], [255; 3], 0.3))
}

/// Gives egui the game's style, unless it has it already.
pub fn apply(ui: &mut Ui) {
    let context = ui.ctx().clone();
    let is_applied = context.global_style().visuals.panel_fill == PANEL;
    if is_applied {
        return;
    }
    #[cfg(target_family = "wasm")]
    context.set_fonts(fewer_fonts());
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        // The scene must know the size of a point, so only `TextSize` may change it.
        options.zoom_with_keyboard = false;
        // A click that spans a slow frame would otherwise count as a drag, and be lost.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.global_style_mut(|style| {
        set_sizes(style);
        set_colours(&mut style.visuals);
        style.interaction.selectable_labels = false;
    });
    ui.set_style(context.global_style());
}

/// Two of the four fonts that egui has on a desktop. They hold every sign that the game uses, and the other two would
/// add a tenth to the download.
#[cfg(target_family = "wasm")]
fn fewer_fonts() -> egui::FontDefinitions {
    use egui::{FontData, FontTweak};

    let letters = FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT);
    let signs =
        FontData::from_static(epaint_default_fonts::EMOJI_ICON).tweak(FontTweak { scale: 0.9, ..FontTweak::default() });
    let mut fonts = egui::FontDefinitions::empty();
    for (name, font) in [("letters", letters), ("signs", signs)] {
        fonts.font_data.insert(name.to_owned(), font.into());
        for family in fonts.families.values_mut() {
            family.push(name.to_owned());
        }
    }
    fonts
}

fn set_sizes(style: &mut egui::Style) {
    style.text_styles.insert(TextStyle::Small, FontId::proportional(11.5));
    style.text_styles.insert(TextStyle::Body, FontId::proportional(13.5));
    style.text_styles.insert(TextStyle::Button, FontId::proportional(13.5));
    style.text_styles.insert(TextStyle::Heading, FontId::proportional(18.0));
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.scroll = egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };
    style.spacing.slider_rail_height = 5.0;
    style.spacing.tooltip_width = 300.0;
}

fn set_colours(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = WELL;
    visuals.faint_bg_color = CARD;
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
    set_widget_colours(&mut widgets.noninteractive, PANEL, EDGE);
    set_widget_colours(&mut widgets.inactive, Color32::from_rgb(56, 48, 42), Color32::TRANSPARENT);
    set_widget_colours(&mut widgets.hovered, Color32::from_rgb(78, 66, 56), FAINT);
    set_widget_colours(&mut widgets.active, Color32::from_rgb(104, 84, 58), ACCENT);
    set_widget_colours(&mut widgets.open, CARD, EDGE);
}

fn set_widget_colours(widget: &mut egui::style::WidgetVisuals, fill: Color32, edge: Color32) {
    widget.bg_fill = fill;
    widget.weak_bg_fill = fill;
    widget.corner_radius = CornerRadius::same(4);
    widget.bg_stroke.color = edge;
    widget.fg_stroke.color = TEXT;
}
