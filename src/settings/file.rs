//! Reads and writes settings as TOML.

use std::collections::BTreeMap;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::catalog::{CATALOG, Setting, Settings};
use crate::basics::error::{Error, Result};
use crate::basics::escape::{nearest, quoted};
use crate::basics::text;
use crate::platform::NamedFile;

const FILE_LIMIT_MIB: u64 = 1;

impl Settings {
    /// What the file leaves out stays as it is.
    pub fn with_file(self, file: &NamedFile) -> Result<Self> {
        let text = file.text(FILE_LIMIT_MIB)?;
        text::read_toml(&text, |text| self.clone().with_toml(text)).map_err(|error| error.at(file))
    }

    /// What the text leaves out keeps its default.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::default().with_toml(text)
    }

    fn with_toml(self, text: &str) -> Result<Self> {
        self.with_table(text, &parse(text)?)
    }

    /// Takes settings from the table `name` of a file that holds other things too.
    pub fn with_part_of(self, text: &str, name: &str) -> Result<Self> {
        match parse(text)?.get(name).and_then(|part| part.get_ref().as_table()) {
            Some(table) => self.with_table(text, table),
            None => Ok(self),
        }
    }

    fn with_table(mut self, text: &str, table: &DeTable) -> Result<Self> {
        let mut first_lines = BTreeMap::new();
        for assignment in assignments(text, table) {
            let line = text::line_number(text, assignment.offset);
            self.apply(&assignment, line, &mut first_lines).map_err(|error| error.at(format!("line {line}")))?;
        }
        Ok(self)
    }

    /// `first_lines` holds the line on which each key was set so far.
    fn apply(&mut self, assignment: &Assignment, line: usize, first_lines: &mut BTreeMap<&str, usize>) -> Result<()> {
        let Some(written) = &assignment.written else { return check_section(&assignment.key) };
        let setting = Setting::named(&assignment.key)?;
        let key = setting.key;
        // TOML itself lets a key come twice if the two differ in case or quoting.
        if let Some(first) = first_lines.insert(key, line) {
            return Err(Error::bad_input(format!("`{key}` is already set on line {first}; keep one of the two")));
        }
        setting.set_from_text(self, written)
    }

    pub fn to_toml(&self) -> String {
        let mut text = String::from("# Myrmex settings. Any of them may be left out.\n");
        for section in CATALOG.chunk_by(|one, next| one.section() == next.section()) {
            text += &format!("\n[{}]\n", section[0].section());
            for setting in section {
                text += &self.commented_line(setting);
            }
        }
        text
    }

    fn commented_line(&self, setting: &Setting) -> String {
        let Setting { help, kind, .. } = setting;
        let unit = if setting.unit.is_empty() { String::new() } else { format!(" ({})", setting.unit) };
        let live = if setting.live { " Can change during a match." } else { "" };
        format!("# {help}\n# Takes {kind}{unit}.{live}\n{} = {}\n", setting.name_in_section(), setting.get(self))
    }
}

struct Assignment {
    /// Where the key stands in the file, in bytes.
    offset: usize,
    /// The key in full, such as `colony.workers`.
    key: String,
    /// The value as `--set` would take it, or `None` for a section with nothing in it.
    written: Option<String>,
}

/// Everything that `table` and its sections assign, in the order of the file.
fn assignments(text: &str, table: &DeTable) -> Vec<Assignment> {
    let mut assignments = Vec::new();
    for (name, value) in table {
        let offset = name.span().start;
        let key = name.get_ref().to_string();
        match value.get_ref().as_table() {
            None => assignments.push(Assignment { offset, key, written: Some(as_written(text, value)) }),
            Some(section) if section.is_empty() => assignments.push(Assignment { offset, key, written: None }),
            Some(section) => {
                for (name, value) in section {
                    assignments.push(Assignment {
                        offset: name.span().start,
                        key: format!("{key}.{}", name.get_ref()),
                        written: Some(as_written(text, value)),
                    });
                }
            }
        }
    }
    // Tables come sorted by name, but the first mistake in the file is the one to report.
    assignments.sort_by_key(|assignment| assignment.offset);
    assignments
}

/// A string loses its quotes and an integer is put in decimal. Anything else stays as it is in `text`.
fn as_written(text: &str, value: &Spanned<DeValue>) -> String {
    match value.get_ref() {
        DeValue::String(word) => word.to_string(),
        DeValue::Integer(integer) => match i64::from_str_radix(integer.as_str(), integer.radix()) {
            Ok(number) => number.to_string(),
            Err(_) => integer.as_str().to_owned(),
        },
        _ => text.get(value.span()).unwrap_or_default().to_owned(),
    }
}

fn check_section(name: &str) -> Result<()> {
    let sections = || CATALOG.iter().map(Setting::section);
    if sections().any(|section| section.eq_ignore_ascii_case(name.trim())) {
        return Ok(());
    }
    let guess = nearest(name, sections()).unwrap_or_default();
    Err(Error::bad_input(format!("unknown section {}; did you mean `[{guess}]`?", quoted(name))))
}

fn parse(text: &str) -> Result<DeTable<'_>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let text::TomlMistake { line, cause } = text::toml_mistake(text, &error);
        Error::bad_input(format!("{line} is not valid TOML ({cause}); lines look like `[colony]` or `workers = 200`"))
    })
}
