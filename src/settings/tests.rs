//! Defaults, limits, messages and TOML.

use proptest::prelude::*;

use super::*;
use crate::basics::error::Result;
use crate::battle::tests::audit::{cases, small_settings};
use crate::battle::tests::settings;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, mentions: &[&str]) {
    let error = result.unwrap_err();
    assert_eq!(error.exit_status(), 2);
    for words in mentions {
        assert!(error.to_string().contains(words), "`{words}` is missing from: {error}");
    }
}

fn assign(assignment: &str) -> Result<()> {
    Settings::default().assign(assignment)
}

#[test]
fn the_fixed_defaults_are_as_published() {
    let published = "match.seconds=120 match.colonies=3 map.width=500 map.height=500 map.layout=zones map.cell_min=0 \
        map.cell_max=50 map.points_per_food=3 colony.workers=50 colony.commanders=5 colony.capacity=5 \
        colony.worker_cost=5 colony.commander_cost=8 colony.sight=8 orders.queen_radius=100 \
        orders.commander_radius=50 orders.workers_hear_queen=false pheromone.enabled=true \
        pheromone.decay_seconds=2 combat.enabled=true";
    assert_eq!(settings(published), Settings::default());
    assert_eq!((Settings::default().total_ticks(), Settings::default().decay_ticks()), (2400, 40));
    assert!(CATALOG.iter().all(|setting| setting.kind.admits(setting.get(&Settings::default()))));
}

#[test]
fn each_number_is_accepted_up_to_its_limits_and_refused_beyond() {
    for (keys, least, most, step) in [
        ("match.seconds", 1.0, 3600.0, 1.0),
        ("match.colonies", 1.0, 8.0, 1.0),
        ("map.width map.height", 16.0, 4096.0, 1.0),
        ("map.rock_share", 0.0, 0.4, 0.001),
        ("map.resource_share", 0.0, 1.0, 0.001),
        ("map.cell_min map.cell_max", 0.0, 1000.0, 1.0),
        ("map.points_per_food", 0.1, 100.0, 0.001),
        ("map.spacing_min map.spacing_max", 0.0, 1.5, 0.001),
        ("map.mound_radius", 0.0, 16.0, 1.0),
        ("colony.workers", 0.0, 2e6, 1.0),
        ("colony.commanders", 0.0, 1e4, 1.0),
        ("colony.capacity", 1.0, 100.0, 1.0),
        ("colony.worker_cost colony.commander_cost", 1.0, 1e6, 1.0),
        ("colony.sight", 1.0, 32.0, 1.0),
        ("orders.queen_radius orders.commander_radius", 0.0, 8192.0, 1.0),
        ("pheromone.decay_seconds", 0.05, 600.0, 0.001),
    ] {
        for key in keys.split(' ') {
            assert!(assign(&format!("{key}={least}")).is_ok() && assign(&format!("{key}={most}")).is_ok(), "{key}");
            for beyond in [least - step, most + step] {
                let limits = format!("from {least} to {most}");
                assert_refused(assign(&format!("{key}={beyond}")), &[key, &beyond.to_string(), &limits]);
            }
        }
    }
}

#[test]
fn only_the_published_settings_are_fixed_for_a_match() {
    for setting in CATALOG {
        let fixed = [
            "match.colonies",
            "colony.workers",
            "colony.commanders",
            "orders.flags",
            "orders.reports",
            "orders.flag_readers",
        ]
        .contains(&setting.key);
        assert_eq!(setting.live, !fixed && setting.section() != "map", "{}", setting.key);
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_with_what_would_do() {
    for text in ["", "many", "2.5", "nan", "inf", "1,000", "true", "99999999999999999999", "4294967297"] {
        assert_refused(
            assign(&format!("colony.capacity={text}")),
            &["colony.capacity", "a whole number from 1 to 100"],
        );
    }
    for text in ["nan", "-inf", "0,1", "10%"] {
        assert_refused(assign(&format!("map.rock_share={text}")), &[text, "a number from 0 to 0.4"]);
    }
    assert_refused(assign("combat.enabled=maybe"), &["maybe", "true or false"]);
    assert_refused(assign("map.layout=rings"), &["rings", "zones", "scattered"]);
    assert_refused(assign("colony.workers"), &["KEY=VALUE"]);
}

#[test]
fn case_spaces_quotes_and_underscores_are_forgiven() {
    let mut typed = Settings::default();
    for assignment in [" Colony.Workers = 1_000 ", "map.layout=\"Scattered\"", "combat.enabled=FALSE", "map.width=64.0"]
    {
        typed.assign(assignment).unwrap();
    }
    assert_eq!(typed, settings("colony.workers=1000 map.layout=scattered combat.enabled=false map.width=64"));
}

#[test]
fn an_unknown_key_suggests_the_nearest_known_one() {
    for (typed, meant) in [
        ("colony.wrokers", "colony.workers"),
        ("workers", "colony.workers"),
        ("map.seconds", "match.seconds"),
        ("pheromones.enabled", "pheromone.enabled"),
        ("combat.enable", "combat.enabled"),
        ("orders.queen-radius", "orders.queen_radius"),
    ] {
        assert_refused(assign(&format!("{typed}=1")), &[typed, &format!("did you mean `{meant}`")]);
    }
}

#[test]
fn settings_that_contradict_each_other_are_refused_by_name() {
    assert_refused(settings("map.cell_min=51").check(), &["map.cell_min", "51", "map.cell_max", "50"]);
    assert_refused(settings("map.spacing_min=1 map.spacing_max=0.5").check(), &["map.spacing_min", "map.spacing_max"]);
    assert!(settings("map.cell_min=50 map.spacing_min=1 map.spacing_max=1").check().is_ok());
}

#[test]
fn a_match_starts_with_at_most_two_million_ants() {
    assert!(settings("match.colonies=2 colony.commanders=9 colony.workers=999990").check().is_ok());
    let one_more = settings("match.colonies=2 colony.commanders=9 colony.workers=999991");
    assert_refused(one_more.check(), &["colony.workers", "2000000"]);
}

#[test]
fn a_file_may_leave_anything_out_and_use_any_of_tomls_spellings() {
    assert_eq!(Settings::from_toml("").unwrap(), Settings::default());
    for text in [
        "[colony]\nworkers = 200 # more\n",
        "colony.workers = 2_00",
        "\"colony.workers\" = 0xc8",
        "colony = { workers = +200 }",
        "[map]\n[colony]\nworkers = \"200\"",
    ] {
        assert_eq!(Settings::from_toml(text).unwrap(), settings("colony.workers=200"), "{text}");
    }
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_line() {
    let read = Settings::from_toml;
    assert_refused(read("\n[colony]\nwrokers = 1"), &["line 3", "colony.wrokers", "`colony.workers`"]);
    assert_refused(read("[map]\n\nwidth = 3"), &["line 3", "map.width", "from 16 to 4096"]);
    assert_refused(read("[map]\nwidth = [64]"), &["line 2", "map.width", "[64]"]);
    assert_refused(read("[map]\nwidth: 64"), &["line 2", "width: 64", "not valid TOML"]);
    assert_refused(read("[map]\nwidth = 64\nwidth = 65"), &["line 3"]);
    assert_refused(read("[map.width]\nx = 1"), &["line 1", "map.width"]);
}

#[test]
fn a_setting_given_twice_under_two_spellings_is_refused() {
    for text in ["[colony]\nworkers = 1\nWorkers = 2", "\"colony.workers\" = 1\n[colony]\nworkers = 2"] {
        assert_refused(Settings::from_toml(text), &["line 3", "colony.workers", "already set on line"]);
    }
}

#[test]
fn of_several_mistakes_the_first_in_the_file_is_named() {
    assert_refused(Settings::from_toml("[map]\nwidth = 1\nheight = 1\n[colony]\nsight = 0"), &["line 2"]);
}

#[test]
fn an_unknown_section_is_refused_even_when_empty() {
    assert_refused(Settings::from_toml("[map]\n[colonie]\n"), &["line 2", "colonie", "`[colony]`"]);
}

#[test]
fn a_message_never_passes_on_control_characters_or_a_flood_of_text() {
    let message = assign(&format!("\x1b[2J{}=1", "x".repeat(10_000))).unwrap_err().to_string();
    assert!(message.len() < 200 && !message.contains('\x1b'), "{message}");
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn printed_settings_read_back_exactly(settings in small_settings()) {
        prop_assert_eq!(Settings::from_toml(&settings.to_toml()).unwrap(), settings);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_by_line(cut in 0..3000_usize, junk in "[\\[\\]{}=.\"'#\né0-9a-z ]{0,6}") {
        let mut text = Settings::default().to_toml();
        text.insert_str(cut % text.len(), &junk);
        if let Err(error) = Settings::from_toml(&text) {
            prop_assert!(error.to_string().starts_with("line "), "{}", error);
        }
    }
}

#[test]
fn the_manual_lists_every_setting_as_it_is() {
    let mut table = String::from("| Key | Default | Takes | Live | Meaning |\n|---|---|---|---|---|\n");
    for setting in CATALOG {
        let Setting { key, kind, help, .. } = setting;
        let unit = if setting.unit.is_empty() { String::new() } else { format!(" ({})", setting.unit) };
        let default = setting.get(&Settings::default());
        let live = if setting.live { "yes" } else { "no" };
        table += &format!("| `{key}` | {default} | {kind}{unit} | {live} | {help} |\n");
    }
    let manual = include_str!("../../docs/settings.md").replace("\r\n", "\n");
    assert!(manual.contains(&format!("\n{table}\n")), "the table in docs/settings.md should read:\n\n{table}");
}
