//! Settings as TOML.

use std::collections::BTreeMap;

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

    /// From the table `name` of a file that holds other things too.
    pub fn with_part_of(self, text: &str, name: &str) -> Result<Self> {
        match parse(text)?.get(name).and_then(|part| part.get_ref().as_table()) {
            Some(table) => self.with_table(text, table),
            None => Ok(self),
        }
    }

    fn with_table(mut self, text: &str, table: &DeTable) -> Result<Self> {
        let mut assignments = Vec::new();
        flatten(text, "", table, &mut assignments);
        // Tables come sorted by name, but the first mistake in the file is the one to report.
        assignments.sort_by_key(|assignment| assignment.offset);
        let mut lines = BTreeMap::new();
        for Assignment { offset, key, written } in assignments {
            let line = text::line_number(text, offset);
            let mut read = || {
                let Some(written) = &written else { return check_section(&key) };
                let setting = Setting::named(&key)?;
                // TOML itself lets this pass when the two differ in case or quoting.
                if let Some(first) = lines.insert(setting.key, line) {
                    let key = setting.key;
                    return Err(Error::bad_input(format!(
                        "`{key}` is already set on line {first}; keep one of the two"
                    )));
                }
                setting.set_from_text(&mut self, written)
            };
            read().map_err(|error| error.at(format!("line {line}")))?;
        }
        Ok(self)
    }

    pub fn to_toml(&self) -> String {
        let mut text = String::from("# Myrmex settings. Any of them may be left out.\n");
        for section in CATALOG.chunk_by(|a, b| a.section() == b.section()) {
            text += &format!("\n[{}]\n", section[0].section());
            for setting in section {
                let unit = if setting.unit.is_empty() { String::new() } else { format!(" ({})", setting.unit) };
                let live = if setting.live { " Can change during a match." } else { "" };
                let name = &setting.key[setting.section().len() + 1..];
                text += &format!("# {}\n# Takes {}{unit}.{live}\n", setting.help, setting.kind);
                text += &format!("{name} = {}\n", setting.get(self));
            }
        }
        text
    }
}

struct Assignment {
    offset: usize,
    key: String,
    /// `None` for a section with nothing in it.
    written: Option<String>,
}

fn flatten(text: &str, prefix: &str, table: &DeTable, assignments: &mut Vec<Assignment>) {
    for (name, value) in table {
        let key = format!("{prefix}{}", name.get_ref());
        let written = match value.get_ref() {
            DeValue::Table(section) if prefix.is_empty() && section.is_empty() => None,
            DeValue::Table(section) if prefix.is_empty() => {
                flatten(text, &format!("{key}."), section, assignments);
                continue;
            }
            DeValue::String(word) => Some(word.to_string()),
            DeValue::Integer(number) => Some(
                i64::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.as_str().to_owned(), |number| number.to_string()),
            ),
            _ => Some(text.get(value.span()).unwrap_or_default().to_owned()),
        };
        assignments.push(Assignment { offset: name.span().start, key, written });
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
    DeTable::parse(text).map(toml::Spanned::into_inner).map_err(|error| {
        let (line, cause) = text::toml_mistake(text, &error);
        Error::bad_input(format!("{line} is not valid TOML ({cause}); lines look like `[colony]` or `workers = 200`"))
    })
}
