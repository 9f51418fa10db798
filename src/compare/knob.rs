//! What a comparison varies: a setting, or a dial of one brain.

use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::brains::{BrainSpec, Dial};
use crate::play::setup::Setup;
use crate::settings::{CATALOG, Kind, Setting, Settings, Value};

#[derive(Clone)]
pub enum Knob {
    Setting(&'static Setting),
    /// The brain goes by its label, or else its name.
    Dial(String, &'static Dial),
}

impl Knob {
    /// `key` is `SECTION.SETTING` or `BRAIN.DIAL`. If it could be either, it is the setting.
    pub fn named(key: &str, setup: &Setup) -> Result<Self> {
        let no_such_setting = match Setting::named(key) {
            Ok(setting) => return Ok(Self::Setting(setting)),
            Err(error) => error,
        };
        let (prefix, dial) = key.trim().rsplit_once('.').unwrap_or_default();
        if let Some(spec) = seated_brain_named(prefix, setup) {
            return Ok(Self::Dial(prefix.to_owned(), spec.dial(dial)?));
        }
        if CATALOG.iter().any(|setting| setting.section().eq_ignore_ascii_case(prefix)) {
            return Err(no_such_setting);
        }
        let brains = Vec::from_iter(seated(setup).map(|spec| quoted(name_of(spec)))).join(", ");
        Err(Error::bad_input(format!("{no_such_setting}. A dial is BRAIN.DIAL, of a brain that plays: {brains}")))
    }

    pub fn key(&self) -> String {
        match self {
            Self::Setting(setting) => setting.key.to_owned(),
            Self::Dial(brain, dial) => format!("{brain}.{}", dial.name),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Setting(setting) => setting.label.to_owned(),
            Self::Dial(brain, dial) => format!("{brain} with {}", dial.label),
        }
    }

    /// One of its values as it is said after the label.
    pub fn spoken(&self, value: Value) -> String {
        match (self, value) {
            (Self::Dial(_, dial), Value::Whole(number)) => dial.as_value(number).spoken(),
            _ => value.spoken(),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Setting(setting) => setting.kind,
            Self::Dial(_, dial) => Kind::Whole(0, dial.max),
        }
    }

    pub(super) fn set(&self, setup: &mut Setup, value: Value) -> Result<()> {
        match self {
            Self::Setting(setting) => setting.set(&mut setup.settings, value),
            Self::Dial(brain, dial) => {
                for spec in &mut setup.brains {
                    if answers_to(spec, brain) {
                        *(dial.value)(&mut spec.dials) = dial.read(&value.bare())?;
                    }
                }
                Ok(())
            }
        }
    }

    pub(super) fn is_dial_of(&self, spec: &BrainSpec) -> bool {
        matches!(self, Self::Dial(brain, _) if answers_to(spec, brain))
    }

    pub(super) fn parse_value(&self, text: &str) -> Result<Value> {
        match self {
            Self::Setting(setting) => {
                let mut settings = Settings::default();
                setting.set_from_text(&mut settings, text)?;
                Ok(setting.get(&settings))
            }
            Self::Dial(_, dial) => dial.read(text).map(Value::Whole),
        }
    }
}

#[cfg(feature = "window")]
impl Knob {
    /// Every setting, and every dial of the brains that play.
    pub fn all(setup: &Setup) -> Vec<Self> {
        let mut knobs = Vec::from_iter(CATALOG.iter().map(Self::Setting));
        for spec in seated(setup) {
            let Some(entry) = spec.entry() else { continue };
            for &dial in entry.dials {
                let knob = Self::Dial(name_of(spec).to_owned(), dial);
                if knobs.iter().all(|other| other.key() != knob.key()) {
                    knobs.push(knob);
                }
            }
        }
        knobs
    }

    /// The knob's value in `setup` and another that it admits, as they are typed.
    pub fn suggested_values(&self, setup: &Setup) -> String {
        let kind = self.kind();
        let own = self.get(setup);
        let number = own.number().unwrap_or_default();
        let numbers = [2.0 * number, (number / 2.0).floor(), number / 2.0, 1.0].map(|number| number.to_string());
        let texts = numbers.iter().map(String::as_str).chain(["false", "true"]);
        let mut candidates = texts.filter_map(|text| kind.parse(text)).chain(kind.words());
        let other = candidates.find(|&value| value != own && kind.admits(value)).unwrap_or(own);
        format!("{}, {}", own.spoken(), other.spoken())
    }

    fn get(&self, setup: &Setup) -> Value {
        match self {
            Self::Setting(setting) => setting.get(&setup.settings),
            Self::Dial(brain, dial) => {
                let Some(spec) = seated_brain_named(brain, setup) else { return Value::Whole(0) };
                Value::Whole(dial.value_in(spec.dials))
            }
        }
    }
}

fn seated(setup: &Setup) -> impl Iterator<Item = &BrainSpec> {
    setup.brains.iter().take(setup.colonies())
}

fn seated_brain_named<'a>(name: &str, setup: &'a Setup) -> Option<&'a BrainSpec> {
    seated(setup).find(|spec| answers_to(spec, name))
}

fn name_of(spec: &BrainSpec) -> &str {
    match (&spec.label, spec.entry()) {
        (Some(label), _) => label,
        (None, Some(entry)) => &entry.name,
        (None, None) => "a bot",
    }
}

fn answers_to(spec: &BrainSpec, name: &str) -> bool {
    name_of(spec).eq_ignore_ascii_case(name)
}
