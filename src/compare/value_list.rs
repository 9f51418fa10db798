//! Reads the values of a comparison: a list with commas, in which each item is a value or a range `FROM..TO[:STEP]`.

use super::knob::Knob;
use crate::basics::error::{Error, Result};
use crate::basics::escape::quoted;
use crate::settings::{Kind, Value};

const MOST_VALUES: usize = 16;
/// A range without a step is cut into so many equal ones.
const USUAL_STEPS: f64 = 4.0;
const SMALLEST_FRACTIONAL_STEP: f64 = 1e-6;
/// Without this, a range such as `0..0.3:0.1` would lose its last value to rounding.
const ROUNDING_ALLOWANCE: f64 = 1e-9;
/// The signs that part the numbers of a range.
const RANGE_SIGNS: [char; 2] = ['.', ':'];

pub fn parse(knob: &Knob, text: &str) -> Result<Vec<Value>> {
    // One item too many is enough to refuse a long list.
    let items = Vec::from_iter(text.split(',').filter(|item| !item.trim().is_empty()).take(MOST_VALUES + 1));
    check_for_thousands(&items)?;
    let mut values = Vec::new();
    for item in items {
        match item.split_once("..") {
            Some((from, rest)) => values.extend(range(knob, from, rest)?),
            None => values.push(knob.parse_value(item)?),
        }
    }
    if !(2..=MOST_VALUES).contains(&values.len()) {
        return Err(Error::bad_input(format!(
            "a comparison takes 2 to {MOST_VALUES} values, such as `5,10`, or a range such as `2..10:2`"
        )));
    }
    for (place, value) in values.iter().enumerate() {
        if values[..place].contains(value) {
            return Err(Error::bad_input(format!("the value {} is given twice", value.spoken())));
        }
    }
    Ok(values)
}

/// `rest` is `TO` or `TO:STEP`.
fn range(knob: &Knob, from: &str, rest: &str) -> Result<Vec<Value>> {
    let (to, step) = match rest.split_once(':') {
        Some((to, step)) => (to, Some(step)),
        None => (rest, None),
    };
    let from = end_of_range(knob, from)?;
    let to = end_of_range(knob, to)?;
    let span = (to - from).abs();
    let is_whole = matches!(knob.kind(), Kind::Whole(..));
    let step = match step {
        Some(text) => parse_step(knob, text)?,
        None if is_whole => (span / USUAL_STEPS).max(1.0),
        None => (span / USUAL_STEPS).max(SMALLEST_FRACTIONAL_STEP),
    };
    let steps = ((span / step + ROUNDING_ALLOWANCE) as usize).min(MOST_VALUES);
    let decimals = if is_whole { 0 } else { 9 };

    let mut values = Vec::new();
    for steps_taken in 0..=steps {
        let number = from + (steps_taken as f64 * step).copysign(to - from);
        values.push(knob.parse_value(&format!("{number:.decimals$}"))?);
    }
    Ok(values)
}

fn end_of_range(knob: &Knob, text: &str) -> Result<f64> {
    let number = knob.parse_value(text)?.number();
    number.ok_or_else(|| Error::bad_input(format!("`{}` takes {}, and so no range", knob.key(), knob.kind())))
}

fn parse_step(knob: &Knob, text: &str) -> Result<f64> {
    match knob.kind().parse(text).and_then(Value::number) {
        Some(step) if step.is_finite() && step > 0.0 => Ok(step),
        _ => Err(Error::bad_input(format!("{} can't be the step of this range", quoted(text)))),
    }
}

/// Refuses a comma that may be meant to group thousands: one before three digits that begin with 0, as in `1,000`, or
/// one without which the list would go on rising, as in `800,1,200`.
fn check_for_thousands(items: &[&str]) -> Result<()> {
    for place in 1..items.len() {
        let Some(thousands @ 1..=999) = last_number(items[place - 1]) else { continue };
        let Some(digits) = three_digits_at_start(items[place]) else { continue };
        let earlier = items[..place - 1].last().and_then(|item| last_number(item));
        let rises_only_as_one_number =
            earlier.is_some_and(|earlier| thousands < earlier && earlier < (thousands + 1) * 1000);
        let falls_as_two_numbers = digits.parse().is_ok_and(|number: u32| number < thousands);
        if digits.starts_with('0') || (rises_only_as_one_number && !falls_as_two_numbers) {
            return Err(Error::bad_input(format!(
                "`{thousands},{digits}` could be one number or two; write `{thousands}{digits}` for one, or put a \
                 space after the comma for two"
            )));
        }
    }
    Ok(())
}

fn last_number(item: &str) -> Option<u32> {
    item.rsplit(RANGE_SIGNS).next()?.trim().parse().ok()
}

fn three_digits_at_start(item: &str) -> Option<&str> {
    let start = item.split(RANGE_SIGNS).next()?.trim_end();
    let is_three_digits = start.len() == 3 && start.bytes().all(|digit| digit.is_ascii_digit());
    is_three_digits.then_some(start)
}
