//! What `--brain` accepts.

use super::*;
use crate::brains::dials::Dials;
use crate::brains::rivals::Style;
use crate::brains::rivals::classic::Classic;

fn parse(text: &str) -> BrainSpec {
    BrainSpec::parse(text, &Roster::default()).unwrap()
}

#[test]
fn a_spec_is_a_name_with_an_optional_label_and_dials() {
    for (text, name, label) in [
        ("random", "random", "random"),
        (" Classic ", "classic", "classic"),
        ("Zoé's team = random", "random", "Zoé's team"),
        ("classic:trust=1,explore=99", "classic", "classic:explore=99,trust=1"),
        ("Classic : Trust = 1, explore=99", "classic", "classic:explore=99,trust=1"),
        ("bold=classic:explore=99", "classic", "bold"),
    ] {
        let spec = parse(text);
        assert_eq!((&*spec.entry().unwrap().name, &*spec.label()), (name, label));
        let again = parse(&spec.to_string());
        assert_eq!((again.label(), again.dials), (spec.label(), spec.dials));
    }
    assert_eq!(parse("classic:recall=60").dials, Dials { recall: 60, ..Classic::USUAL });
}

#[test]
fn a_bad_spec_is_refused_with_what_would_do() {
    for (text, mention) in [
        ("clasic", "did you mean `classic`"),
        ("", "classic, random"),
        ("mine=", "classic, random"),
        ("=classic", "printable characters"),
        ("a\x1bb=classic", "printable characters"),
        ("random:explore=1", "has no dials"),
        ("classic:speed=1", "explore, trust, switch, recall"),
        ("classic:flags=0", "explore, trust, switch, recall"),
        ("warlord:flags=2", "from 0 to 1"),
        ("classic:explore=101", "from 0 to 100"),
        ("classic:explore", "from 0 to 100"),
    ] {
        let error = BrainSpec::parse(text, &Roster::default()).err().unwrap();
        assert!(error.exit_status() == 2 && error.to_string().contains(mention), "{text}: {error}");
    }
}

#[test]
fn an_added_brain_replaces_its_namesake() {
    let mut roster = Roster::default();
    let count = roster.entries().len();
    roster.add("classic", "Not so classic.", random::Random);
    assert_eq!(roster.entries().len(), count);
    assert_eq!(BrainSpec::parse("classic", &roster).unwrap().entry().unwrap().blurb, "Not so classic.");
}

#[test]
fn every_preset_has_its_brains() {
    for preset in crate::play::presets::PRESETS {
        assert_eq!(Vec::from_iter(preset.brains(&Roster::default()).iter().map(BrainSpec::label)), preset.line_up);
    }
}
