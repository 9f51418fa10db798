//! The shape that `docs/architecture.md` describes, held against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: &str = "basics platform settings map battle bots brains replay play watch challenge compare tournament \
                      hunt simon terminal window cli";
const WINDOW_LAYERS: &str = "base story screens controls scene desktop ui hunt simon opening app";

/// These reach the system only through `platform`.
const PORTABLE: [&str; 8] = ["battle", "brains", "bots::sandbox", "map", "replay", "play", "watch", "window"];
const SYSTEM_NAMES: [&str; 9] =
    ["std::thread", "std::process", "std::path", "std::fs", "std::env", "rayon", "nix::", "signal_hook", "rfd::"];

/// The code of each module by its path, such as `battle::state::ant`, without tests and comments.
struct Source {
    modules: BTreeMap<String, String>,
}

impl Source {
    fn of_this_crate() -> Self {
        let mut source = Self { modules: BTreeMap::new() };
        for folder in LAYERS.split_whitespace() {
            source.read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder), folder);
        }
        source
    }

    fn read_folder(&mut self, folder: &Path, module: &str) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = if name == "mod" { module.to_owned() } else { format!("{module}::{name}") };
            if name == "tests" {
                continue;
            } else if path.is_dir() {
                self.read_folder(&path, &child);
            } else {
                let text = fs::read_to_string(&path).unwrap();
                let before_tests = text.lines().take_while(|line| *line != "mod tests {");
                let code = Vec::from_iter(before_tests.filter(|line| !line.trim_start().starts_with("//")));
                self.modules.insert(child, code.join("\n"));
            }
        }
    }

    /// The other modules that define what `module` imports. Re-exports don't count as imports, and are followed.
    fn imports_of(&self, module: &str) -> BTreeSet<&str> {
        let code = &self.modules[module];
        let mut paths = paths_after("use ", code);
        paths.retain(|path| !paths_after("pub use ", code).contains(path));
        paths.extend(paths_after("crate::", code).into_iter().map(|path| format!("crate::{path}")));
        paths.iter().filter_map(|path| self.definer_of(path, module)).filter(|&other| other != module).collect()
    }

    /// The module that defines `path` as it is written in `module`, if that is one of this crate's.
    fn definer_of(&self, path: &str, module: &str) -> Option<&str> {
        let mut reached = Vec::from_iter(module.split("::"));
        let mut item = None;
        for segment in path.split("::") {
            match segment {
                "crate" => reached.clear(),
                "super" => reached.truncate(reached.len().saturating_sub(1)),
                "self" => {}
                _ => {
                    reached.push(segment);
                    if !self.modules.contains_key(&reached.join("::")) {
                        item = reached.pop();
                        break;
                    }
                }
            }
        }
        let (owner, code) = self.modules.get_key_value(&reached.join("::"))?;
        let re_exports = paths_after("pub use ", code);
        match re_exports.iter().find(|exported| *exported != path && exported.rsplit("::").next() == item) {
            Some(exported) => self.definer_of(exported, owner),
            None => Some(owner),
        }
    }

    /// A line for each import from a later layer, among the modules that lie under `parent`.
    fn imports_from_later(&self, layers: &str, parent: &str) -> Vec<String> {
        let layer_of = |module: &str| {
            let folder = module.strip_prefix(parent)?.split("::").next()?;
            Some(layers.split_whitespace().position(|layer| layer == folder).expect(module))
        };
        let mut found = Vec::new();
        for module in self.modules.keys() {
            let Some(own_layer) = layer_of(module) else { continue };
            for other in self.imports_of(module) {
                if layer_of(other) > Some(own_layer) {
                    found.push(format!("{module} imports from {other}"));
                }
            }
        }
        found
    }

    /// The modules that are part of a circle of imports.
    fn in_circles(&self) -> Vec<&str> {
        let imports = BTreeMap::from_iter(self.modules.keys().map(|module| (&**module, self.imports_of(module))));
        let leads_back = |start: &&str| {
            let mut seen = BTreeSet::new();
            let mut waiting = Vec::from_iter(&imports[start]);
            while let Some(module) = waiting.pop() {
                if seen.insert(module) {
                    waiting.extend(&imports[module]);
                }
            }
            seen.contains(start)
        };
        imports.keys().copied().filter(leads_back).collect()
    }
}

/// The paths that follow `start` anywhere in `code`, with a list in braces spelt out.
fn paths_after(start: &str, code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for rest in code.split(start).skip(1) {
        let end = rest.find(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)).unwrap_or(rest.len());
        let (stem, after) = rest.split_at(end);
        match after.strip_prefix('{').and_then(|list| list.split('}').next()) {
            Some(list) => paths
                .extend(list.split(',').flat_map(|name| Some(format!("{stem}{}", name.split_whitespace().next()?)))),
            None => paths.push(stem.to_owned()),
        }
    }
    paths
}

#[test]
fn no_module_imports_from_a_later_layer() {
    let source = Source::of_this_crate();
    assert_eq!(source.imports_from_later(LAYERS, ""), [""; 0]);
    assert_eq!(source.imports_from_later(WINDOW_LAYERS, "window::"), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(Source::of_this_crate().in_circles(), [""; 0]);
}

#[test]
fn every_folder_of_the_source_is_a_layer() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(LAYERS.split_whitespace().chain(["lib.rs", "main.rs"]).any(|layer| layer == name), "{name}");
    }
}

#[test]
fn the_game_reaches_the_system_only_through_the_platform_module() {
    for (module, code) in Source::of_this_crate().modules {
        if !PORTABLE.iter().any(|folder| module.starts_with(folder)) {
            continue;
        }
        for name in SYSTEM_NAMES {
            assert!(!code.contains(name), "{module} names {name}");
        }
        assert!(!paths_after("std::time::", &code).contains(&"Instant".into()), "{module} names std's Instant");
    }
}

#[test]
fn the_checks_find_an_upward_import_and_a_circle_through_a_re_export() {
    let modules = [
        ("low", "pub use ant::Ant;"),
        ("low::ant", "use crate::high::{Other, View};"),
        ("low::clock", "use std::time::Duration;\nuse super::ant::Ant;"),
        ("high", "use crate::low::Ant;"),
    ];
    let source = Source { modules: modules.map(|(module, code)| (module.into(), code.into())).into() };
    assert_eq!(source.imports_from_later("low high", ""), ["low::ant imports from high"]);
    assert_eq!(source.in_circles(), ["high", "low::ant"]);
}
