//! The current notice, or else a word on a bot that keeps the match waiting.

use bevy::prelude::{InMut, Res};
use bevy_egui::egui::{Area, Frame, Margin, Order, Ui};

use crate::window::base::notices::{CurrentNotice, Notice};
use crate::window::screens::live::LiveMatch;
use crate::window::ui::theme;

pub fn show(InMut(ui): InMut<Ui>, current: Res<CurrentNotice>, live: Option<Res<LiveMatch>>) {
    let waiting = live.as_deref().and_then(waiting_for_bots);
    let Some(notice) = current.get().or(waiting.as_ref()) else { return };
    let colour = if notice.is_error { theme::ALARM } else { theme::TEXT };
    let viewport = ui.clip_rect();
    let area = Area::new("notice".into()).order(Order::Foreground).interactable(false);
    // The notice lies over the legend, and so keeps clear of the map unless it takes several lines.
    area.fixed_pos(viewport.left_top()).show(ui.ctx(), |ui| {
        Frame::new().fill(theme::CARD).inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
            ui.set_width((viewport.width() - 20.0).max(200.0));
            ui.colored_label(colour, &notice.text);
        });
    });
}

fn waiting_for_bots(live: &LiveMatch) -> Option<Notice> {
    if live.playback().is_some() {
        return None;
    }
    let session = live.session();
    session.awaited()?.remark(session.game()).map(Notice::info)
}
