//! What a comparison varies: a setting, or a dial of one brain.

use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::brains::{BrainSpec, Dial};
use crate::play::setup::Setup;
use crate::settings::{CATALOG, Kind, Setting, Settings, Value};

const MOST_VALUES: usize = 16;
/// In a range that is given no step.
const USUAL_VALUES: f64 = 5.0;

#[derive(Clone)]
pub enum Knob {
    Setting(&'static Setting),
    /// The brain goes by its label, or else its name.
    Dial(String, &'static Dial),
}

impl Knob {
    pub fn all(setup: &Setup) -> Vec<Self> {
        let mut knobs = Vec::from_iter(CATALOG.iter().map(Self::Setting));
        for spec in seated(setup) {
            for &dial in spec.entry().map_or(&[][..], |entry| entry.dials) {
                let knob = Self::Dial(name_of(spec).to_owned(), dial);
                if knobs.iter().all(|other| other.key() != knob.key()) {
                    knobs.push(knob);
                }
            }
        }
        knobs
    }

    pub fn named(key: &str, setup: &Setup) -> Result<Self> {
        let (brain, dial) = key.trim().rsplit_once('.').unwrap_or_default();
        let is_section = CATALOG.iter().any(|setting| setting.section().eq_ignore_ascii_case(brain));
        match seated(setup).find(|spec| answers_to(spec, brain)) {
            Some(spec) if Setting::named(key).is_err() => Ok(Self::Dial(brain.to_owned(), spec.dial(dial)?)),
            _ => Setting::named(key).map(Self::Setting).map_err(|error| match is_section {
                true => error,
                false => Error::bad_input(format!(
                    "{error}. A dial is BRAIN.DIAL, of a brain that plays: {}",
                    Vec::from_iter(seated(setup).map(|spec| quoted(name_of(spec)))).join(", ")
                )),
            }),
        }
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
            Self::Dial(brain, dial) => format!("{brain} with {}", dial.name),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Setting(setting) => setting.kind,
            Self::Dial(_, dial) => Kind::Whole(0, dial.max),
        }
    }

    /// Its value in `setup` and another, as they are typed.
    pub fn suggested_values(&self, setup: &Setup) -> String {
        let (own, kind) = (self.get(setup), self.kind());
        let number = own.number().unwrap_or_default();
        let numbers = [2.0 * number, (number / 2.0).floor(), number / 2.0, 1.0].map(|number| number.to_string());
        let typed = numbers.iter().map(String::as_str).chain(["false", "true"]).filter_map(|text| kind.parse(text));
        let other = typed.chain(kind.words()).find(|&value| value != own && kind.admits(value));
        format!("{}, {}", own.bare(), other.unwrap_or(own).bare())
    }

    fn get(&self, setup: &Setup) -> Value {
        match self {
            Self::Setting(setting) => setting.get(&setup.settings),
            Self::Dial(brain, dial) => {
                let spec = seated(setup).find(|spec| answers_to(spec, brain));
                Value::Whole(spec.map_or(0, |spec| *(dial.value)(&mut spec.dials.clone())))
            }
        }
    }

    pub(super) fn set(&self, setup: &mut Setup, value: Value) -> Result<()> {
        match (self, value) {
            (Self::Setting(setting), _) => setting.set(&mut setup.settings, value),
            (Self::Dial(_, dial), _) => (setup.brains.iter_mut().filter(|spec| self.belongs_to(spec)))
                .try_for_each(|spec| dial.read(&value.bare()).map(|value| *(dial.value)(&mut spec.dials) = value)),
        }
    }

    /// Whether it is a dial of this brain.
    pub(super) fn belongs_to(&self, spec: &BrainSpec) -> bool {
        matches!(self, Self::Dial(brain, _) if answers_to(spec, brain))
    }

    /// From a list with commas, in which each item is a value or a range `FROM..TO[:STEP]`.
    pub(super) fn values(&self, text: &str) -> Result<Vec<Value>> {
        let items = Vec::from_iter(text.split(',').filter(|item| !item.trim().is_empty()).take(MOST_VALUES + 1));
        check_for_thousands(&items)?;
        let mut values = Vec::new();
        for item in items {
            match item.split_once("..") {
                Some((from, rest)) => values.extend(self.range(from, rest)?),
                None => values.push(self.value(item)?),
            }
        }
        if !(2..=MOST_VALUES).contains(&values.len()) {
            return Err(Error::bad_input(format!(
                "a comparison takes 2 to {MOST_VALUES} values, such as `5,10`, or a range such as `2..10:2`"
            )));
        }
        if let Some(twice) = (1..values.len()).find(|&place| values[..place].contains(&values[place])) {
            return Err(Error::bad_input(format!("the value {} is given twice", values[twice].spoken())));
        }
        Ok(values)
    }

    fn value(&self, text: &str) -> Result<Value> {
        match self {
            Self::Setting(setting) => {
                let mut settings = Settings::default();
                setting.set_from_text(&mut settings, text).map(|()| setting.get(&settings))
            }
            Self::Dial(_, dial) => dial.read(text).map(Value::Whole),
        }
    }

    fn range(&self, from: &str, rest: &str) -> Result<Vec<Value>> {
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
        let number = |text| {
            let refusal = || Error::bad_input(format!("`{}` takes {}, and so no range", self.key(), self.kind()));
            self.value(text)?.number().ok_or_else(refusal)
        };
        let (from, to, is_whole) = (number(from)?, number(to)?, matches!(self.kind(), Kind::Whole(..)));
        let span = (to - from).abs();
        let step = match step {
            None => (span / (USUAL_VALUES - 1.0)).max(if is_whole { 1.0 } else { 1e-6 }),
            Some(text) => (self.kind().parse(text).and_then(Value::number))
                .filter(|step| step.is_finite() && *step > 0.0)
                .ok_or_else(|| Error::bad_input(format!("{} can't be the step of this range", quoted(text))))?,
        };
        let steps = ((span / step + 1e-9) as usize).min(MOST_VALUES);
        let numbers = (0..=steps).map(|count| from + (count as f64 * step).copysign(to - from));
        numbers.map(|number| self.value(&format!("{number:.*}", if is_whole { 0 } else { 9 }))).collect()
    }
}

/// Refuses a comma that may be meant to group thousands: one before three digits that begin with 0, as in `1,000`, or
/// one without which the list would go on rising, as in `800,1,200`.
fn check_for_thousands(items: &[&str]) -> Result<()> {
    let last_number = |item: &str| item.rsplit(['.', ':']).next()?.trim().parse::<u32>().ok();
    for place in 1..items.len() {
        let digits = items[place].split(['.', ':']).next().unwrap_or_default().trim_end();
        if digits.len() != 3 || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            continue;
        }
        let Some(thousands @ 1..=999) = last_number(items[place - 1]) else { continue };
        let before = place.checked_sub(2).and_then(|before| last_number(items[before]));
        let would_rise = before.is_some_and(|before| (thousands + 1..(thousands + 1) * 1000).contains(&before));
        let is_falling = digits.parse().is_ok_and(|number: u32| number < thousands);
        if digits.starts_with('0') || would_rise && !is_falling {
            return Err(Error::bad_input(format!(
                "`{thousands},{digits}` could be one number or two; write `{thousands}{digits}` for one, or put a space \
                 after the comma for two"
            )));
        }
    }
    Ok(())
}

fn seated(setup: &Setup) -> impl Iterator<Item = &BrainSpec> {
    setup.brains.iter().take(setup.colonies())
}

fn name_of(spec: &BrainSpec) -> &str {
    spec.label.as_deref().or(spec.entry().map(|entry| &*entry.name)).unwrap_or("a bot")
}

fn answers_to(spec: &BrainSpec, name: &str) -> bool {
    name_of(spec).eq_ignore_ascii_case(name)
}
