//! Settings, presets and restarts.

use super::*;
use crate::basics::palette::COLONY_NAMES;
use crate::play::presets::PRESETS;
use crate::settings::{CATALOG, Kind, Setting, Value};
use crate::window::base::notices::CurrentNotice;
use crate::window::base::screen::Restart;
use crate::window::controls::selection::Selected;
use crate::window::controls::selection::SelectionAction;
use crate::window::desktop::dialog::Dialog;
use crate::window::desktop::purpose::FilePurpose;
use crate::window::screens::live::{LiveMatch, MatchChange};
use crate::window::screens::next_match::NextMatchAction;

impl Player {
    fn type_number(&mut self, label: &str, number: &str) {
        self.click(egui::pos2(1205.0, self.point_of(label).y));
        self.frame([Event::Text(number.into())]);
        self.press("\n");
    }

    fn type_path(&mut self, purpose: FilePurpose, path: &std::path::Path) {
        self.0.insert_resource(Dialog::Typed(purpose));
        self.wait(3);
        self.retype(&path.to_string_lossy());
        self.press("\n");
    }

    fn active_settings(&self) -> Settings {
        self.game().settings().clone()
    }
}

#[test]
fn a_live_setting_acts_at_once_and_another_waits_for_a_new_match() {
    let mut player = Player::new(&[]);
    player.resize(1280.0, 1200.0);
    for text in ["Rules", "COLONY", "MATCH"] {
        player.tap(text);
        player.wait(5);
    }
    player.type_number("Length", "40");
    player.type_number("Workers *", "33");
    let numbers = |player: &mut Player| (player.active_settings().seconds, player.active_settings().workers);
    assert_eq!(numbers(&mut player), (40, 20));
    player.tap("Rematch");
    assert_eq!(numbers(&mut player), (40, 20));
    player.tap("New match");
    assert_eq!(numbers(&mut player), (40, 33));
    player.click(egui::pos2(player.point_of("↺").x, player.point_of("Length").y));
    assert_eq!(numbers(&mut player), (Settings::default().seconds, 33));
}

#[test]
fn the_main_knobs_are_in_sight_at_once_and_a_figure_answers_within_five_seconds() {
    let mut player = Player::new(&["colony.workers=100"]);
    player.step(100);
    player.tap("Rules");
    for label in ["Pheromone", "Decay time", "Queen's call", "Commander's call", "Combat", "Capacity"] {
        assert!(player.sees(label), "{label}");
    }
    let in_earshot =
        |player: &Player| player.get::<LiveMatch>().history().vitals_at(player.game().tick()).percent_in_earshot;
    let before = in_earshot(&player);
    player.type_number("Commander's call", "0");
    player.step(100);
    player.wait(2);
    let after = in_earshot(&player);
    assert!(after * 2 < before, "{before} to {after}");
    assert!(player.sees(&format!("{after}%")) && player.sees(&format!("(was {before}%)")));
}

#[test]
fn copy_says_when_the_command_lacks_a_change_to_the_rules() {
    let mut player = Player::new(&[]);
    player.step(10);
    player.tap("Rules");
    player.type_number("Capacity", "9");
    player.step(10);
    player.tap("Copy");
    assert!(player.notice().contains("without your changes") && !player.sees_part("colony.capacity=9"));
    player.tap("Rematch");
    player.tap("Copy");
    assert_eq!(player.notice(), "The command is copied.");
    assert!(player.sees_part("colony.capacity=9"));
}

#[test]
fn every_preset_starts_a_match() {
    let mut player = Player::new(&[]);
    player.resize(1280.0, 1200.0);
    player.tap("Rules");
    for preset in PRESETS {
        player.tap("Presets");
        player.tap(preset.name);
        assert_eq!(player.active_settings(), preset.settings(), "{}", preset.name);
        assert!(preset.blurb().ends_with('.'), "{}", preset.name);
    }
}

#[test]
fn settings_come_back_from_their_file_and_a_bad_file_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.toml");
    let mut author = Player::new(&["colony.capacity=9", "match.colonies=5"]);
    author.type_path(FilePurpose::SaveSettings, &path);
    let mut player = Player::new(&[]);
    player.type_path(FilePurpose::LoadSettings, &path);
    player.tap("New match");
    assert_eq!(player.active_settings(), author.active_settings());

    std::fs::write(&path, "colony.capacity = 2\ncolony.wrokers = 1").unwrap();
    player.type_path(FilePurpose::LoadSettings, &path);
    assert!(player.texts().iter().any(|painted| painted.text.contains("wrokers")));
    assert_eq!(player.get::<NextMatch>().setup().settings, author.active_settings());
}

#[test]
fn a_refused_seed_is_explained_and_the_match_goes_on() {
    let mut player = Player::new(&[]);
    player.step(3);
    player.act([NextMatchAction::TypeSeed("ants".into())]);
    player.tap("Rules");
    player.tap("New match");
    assert!(player.notice().contains("the seed can't be `ants`"));
    assert_eq!((player.game().seed(), player.game().tick()), (7, 3));
}

#[test]
fn fifty_restarts_with_changing_colonies_leave_nothing_behind() {
    let mut player = Player::new(&[]);
    let textures = |player: &mut Player| player.egui().tex_manager().read().num_allocated();
    let mut after_a_round = None;
    for restart in 0..50 {
        let colonies = [8, 1, 5, 2, 3][restart % 5];
        let last = player.game().colonies().len() - 1;
        player.act([SelectionAction::Select(Some(Selected::Colony(last)))]);
        player.act([MatchChange::TakeQueen(Some(last))]);
        player.act([NextMatchAction::ChangeSetting(Setting::named("match.colonies").unwrap(), Value::Whole(colonies))]);
        player.tap(["Story", "Inspect", "Play", "Rules", "Layers"][restart / 10]);
        player.press("n");
        assert_eq!(COLONY_NAMES.into_iter().filter(|name| player.sees(name)).count(), colonies as usize);
        assert_eq!((player.own_colony(), player.selected()), (Some(last % colonies as usize), None));
        if restart == 9 {
            after_a_round = Some(textures(&mut player));
        }
    }
    assert_eq!(Some(textures(&mut player)), after_a_round);
}

#[test]
fn a_number_typed_past_its_limit_stops_there_and_plays_unless_it_clashes_with_another() {
    let mut player = Player::new(&["map.width=16", "map.height=16"]);
    let usual = player.active_settings();
    player.resize(1280.0, 2400.0);
    player.tap("Rules");
    let mut refused = Vec::new();
    for setting in CATALOG {
        let limits = match setting.kind {
            Kind::Whole(least, most) => [least, most].map(Value::Whole),
            Kind::Decimal(least, most) => [least, most].map(Value::Decimal),
            Kind::Switch | Kind::Layout | Kind::Starts | Kind::Plan | Kind::Reports => continue,
        };
        let label = format!("{}{}", setting.label, if setting.live { "" } else { " *" });
        if !player.sees(&label) {
            player.tap(&setting.section().to_uppercase());
            player.wait(5);
        }
        for (typed, limit) in ["-1", "99999999999"].into_iter().zip(limits) {
            player.act(CATALOG.iter().map(|setting| NextMatchAction::ChangeSetting(setting, setting.get(&usual))));
            player.wait(2);
            player.type_number(&label, typed);
            assert_eq!(setting.get(&player.get::<NextMatch>().setup().settings), limit, "{}", setting.key);
            player.tap("New match");
            match std::mem::take(&mut *player.0.world_mut().resource_mut::<CurrentNotice>()).get() {
                Some(refusal) if refusal.text.contains(setting.key) => refused.push(setting.key),
                _ => assert_eq!(setting.get(&player.active_settings()), limit, "{}", setting.key),
            }
        }
    }
    assert_eq!(refused, ["map.cell_min", "map.spacing_min", "map.spacing_max", "colony.workers"]);
}

#[test]
fn a_dial_acts_at_once_and_stays_for_a_rematch() {
    let mut player = Player::new(&[]);
    player.step(5);
    player.resize(1280.0, 1200.0);
    ["Rules", "BRAINS"].into_iter().for_each(|text| player.tap(text));
    player.type_number("Switch to points", "0");
    for _ in 0..2 {
        player.step(1);
        assert_eq!([0, 1].map(|colony| player.game().colony(colony).order.name()), ["points", "food"]);
        player.act([Restart]);
    }
}

#[test]
fn a_reset_arrow_goes_back_to_the_presets_value() {
    let mut player = Player::new(&[]);
    player.act([NextMatchAction::PlayPreset(crate::play::presets::FRONTIER)]);
    player.resize(1280.0, 1600.0);
    player.tap("Rules");
    player.tap("ORDERS");
    player.settle();
    let arrow = egui::pos2(player.point_of("↺").x, player.point_of("Flags *").y);
    player.click(arrow);
    assert!(player.get::<NextMatch>().setup().settings.flags);
    player.act([NextMatchAction::ChangeSetting(Setting::named("orders.flags").unwrap(), Value::Switch(false))]);
    player.wait(2);
    player.click(arrow);
    assert!(player.get::<NextMatch>().setup().settings.flags);
}
