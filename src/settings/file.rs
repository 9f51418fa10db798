//! Settings as TOML.

use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::{CATALOG, Setting, Settings};
use crate::error::{Error, Result, quoted};
use crate::files;

const FILE_LIMIT_MIB: u64 = 1;

impl Settings {
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_toml(&files::read_text(path, FILE_LIMIT_MIB)?).map_err(|error| error.at(path.display()))
    }

    /// What the text leaves out keeps its default.
    pub fn from_toml(text: &str) -> Result<Self> {
        let table = DeTable::parse(text).map_err(|error| {
            let number = line_number(text, error.span().map_or(0, |span| span.start));
            let line = text.lines().nth(number - 1).unwrap_or_default();
            Error::bad_input(format!(
                "line {number}: {} is not valid TOML ({}); lines look like `[colony]` or `workers = 200`",
                quoted(line.trim()),
                error.message().trim()
            ))
        })?;
        let mut settings = Self::default();
        settings.read_table(text, "", table.get_ref())?;
        Ok(settings)
    }

    fn read_table(&mut self, text: &str, prefix: &str, table: &DeTable) -> Result<()> {
        for (name, value) in table {
            let key = format!("{prefix}{}", name.get_ref());
            let written = match value.get_ref() {
                DeValue::Table(section) if prefix.is_empty() => {
                    self.read_table(text, &format!("{key}."), section)?;
                    continue;
                }
                DeValue::String(word) => word.to_string(),
                DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.as_str().to_owned(), |number| number.to_string()),
                _ => text.get(value.span()).unwrap_or_default().to_owned(),
            };
            Setting::named(&key)
                .and_then(|setting| setting.set_from_text(self, &written))
                .map_err(|error| error.at(format!("line {}", line_number(text, name.span().start))))?;
        }
        Ok(())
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

fn line_number(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}
