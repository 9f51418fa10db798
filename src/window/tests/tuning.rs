//! Settings, presets and restarts.

use super::*;
use crate::palette::COLONY_NAMES;
use crate::settings::{CATALOG, Kind, Setting, Value};
use crate::window::dialogs::{Dialog, Errand};
use crate::window::presets::PRESETS;
use crate::window::viewer::Selection;

impl Player {
    fn type_number(&mut self, label: &str, number: &str) {
        self.click(egui::pos2(1205.0, self.point_of(label).y));
        self.frame([Event::Text(number.into())]);
        self.press(Key::Enter);
    }

    fn type_path(&mut self, errand: Errand, path: &std::path::Path) {
        self.viewer().desk.dialog = Dialog::Typed(errand, path.display().to_string());
        self.wait(3);
        self.press(Key::Enter);
    }

    fn in_force(&mut self) -> Settings {
        self.viewer().game().settings().clone()
    }
}

#[test]
fn a_live_setting_acts_at_once_and_another_waits_for_a_new_match() {
    let mut player = Player::new(&[]);
    player.tap("Rules");
    player.type_number("Length", "40");
    player.type_number("Workers *", "33");
    let numbers = |player: &mut Player| (player.in_force().seconds, player.in_force().workers);
    assert_eq!(numbers(&mut player), (40, 20));
    player.tap("Rematch");
    assert_eq!(numbers(&mut player), (40, 20));
    player.tap("New match");
    assert_eq!(numbers(&mut player), (40, 33));
    player.tap("↺");
    assert_eq!(numbers(&mut player), (Settings::default().seconds, 33));
}

#[test]
fn every_preset_starts_a_match() {
    let mut player = Player::new(&[]);
    player.tap("Rules");
    for preset in PRESETS {
        player.tap("Presets");
        player.tap(preset.name);
        assert_eq!(player.in_force(), preset.settings(), "{}", preset.name);
        assert!(preset.blurb().ends_with('.'), "{}", preset.name);
    }
}

#[test]
fn settings_come_back_from_their_file_and_a_bad_file_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.toml");
    let mut author = Player::new(&["colony.capacity=9", "match.colonies=5"]);
    author.type_path(Errand::SaveSettings, &path);
    let mut player = Player::new(&[]);
    player.type_path(Errand::LoadSettings, &path);
    player.tap("New match");
    assert_eq!(player.in_force(), author.in_force());

    std::fs::write(&path, "colony.capacity = 2\ncolony.wrokers = 1").unwrap();
    player.type_path(Errand::LoadSettings, &path);
    assert!(player.texts().iter().any(|painted| painted.text.contains("wrokers")));
    assert_eq!(player.viewer().draft.settings, author.in_force());
}

#[test]
fn a_refused_seed_is_explained_and_the_match_goes_on() {
    let mut player = Player::new(&[]);
    player.viewer().desk.seed_text = "ants".into();
    player.tap("Rules");
    player.tap("New match");
    assert!(player.viewer().desk.notice.as_ref().is_some_and(|notice| notice.is_error));
    assert_eq!(player.viewer().generation, 0);
}

#[test]
fn fifty_restarts_with_changing_colonies_leave_nothing_behind() {
    let mut player = Player::new(&[]);
    let textures = |player: &Player| player.0.ctx.tex_manager().read().num_allocated();
    let mut after_a_round = None;
    for restart in 0..50 {
        let colonies = [8, 1, 5, 2, 3][restart % 5];
        let last = player.viewer().game().colonies().len() - 1;
        player.viewer().desk.select(Selection::Colony(last));
        player.press(Key::Q);
        player.viewer().change_setting(Setting::named("match.colonies").unwrap(), Value::Whole(colonies));
        player.tap(["Story", "Inspect", "Play", "Rules", "Layers"][restart / 10]);
        player.press(Key::N);
        assert_eq!(COLONY_NAMES.into_iter().filter(|name| player.sees(name)).count(), colonies as usize);
        assert_eq!((player.viewer().regent(), player.viewer().desk.selection), (None, None));
        if restart == 9 {
            after_a_round = Some(textures(&player));
        }
    }
    assert_eq!(Some(textures(&player)), after_a_round);
}

#[test]
fn a_number_typed_past_its_limit_stops_there_and_plays_unless_it_clashes_with_another() {
    let mut player = Player::new(&["map.width=16", "map.height=16"]);
    let usual = player.in_force();
    player.resize(1280.0, 2400.0);
    player.tap("Rules");
    let mut refused = Vec::new();
    for setting in CATALOG {
        let limits = match setting.kind {
            Kind::Whole(least, most) => [least, most].map(Value::Whole),
            Kind::Decimal(least, most) => [least, most].map(Value::Decimal),
            Kind::Switch | Kind::Layout => continue,
        };
        let label = format!("{}{}", setting.label, if setting.live { "" } else { " *" });
        if !player.sees(&label) {
            player.tap(&setting.section().to_uppercase());
            player.wait(5);
        }
        for (typed, limit) in ["-1", "99999999999"].into_iter().zip(limits) {
            player.viewer().draft.settings = usual.clone();
            player.wait(2);
            player.type_number(&label, typed);
            assert_eq!(setting.get(&player.viewer().draft.settings), limit, "{}", setting.key);
            player.tap("New match");
            match player.viewer().desk.notice.take() {
                Some(refusal) if refusal.text.contains(setting.key) => refused.push(setting.key),
                _ => assert_eq!(setting.get(&player.in_force()), limit, "{}", setting.key),
            }
        }
    }
    assert_eq!(refused, ["map.cell_min", "map.spacing_min", "map.spacing_max", "colony.workers"]);
}
