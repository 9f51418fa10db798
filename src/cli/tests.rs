//! The manual, held against the command line that it describes.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;

use super::args::{Cli, EXAMPLES};
use crate::brains::{BrainSpec, Roster};
use crate::challenge::Challenge;
use crate::platform::NamedFile;
use crate::settings::Settings;

struct Page {
    path: PathBuf,
    text: String,
}

fn pages() -> Vec<Page> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([root.join("README.md")]);
    paths.map(|path| Page { text: fs::read_to_string(&path).unwrap(), path }).collect()
}

/// Every fenced block in `language`, with continued lines joined.
fn blocks(language: &str) -> Vec<String> {
    let opening = format!("{language}\n");
    let mut blocks = Vec::new();
    for page in pages() {
        for fenced in page.text.split("```").skip(1).step_by(2) {
            if let Some(block) = fenced.strip_prefix(&opening) {
                blocks.push(block.replace("\\\n", " "));
            }
        }
    }
    blocks
}

/// The `myrmex` commands in the manual and in the help.
fn commands() -> Vec<String> {
    let mut lines = Vec::new();
    for block in blocks("sh") {
        lines.extend(block.lines().map(String::from));
    }
    for example in EXAMPLES.lines() {
        // Two spaces part an example from its explanation.
        lines.push(example.trim().split("  ").next().unwrap().to_owned());
    }
    // A command with a shell's variables in it can't be judged here.
    lines.retain(|line| line.starts_with("myrmex") && !line.contains('$'));
    lines
}

#[test]
fn every_command_in_the_manual_and_the_help_is_accepted() {
    let commands = commands();
    assert!(commands.len() > 25, "{commands:?}");
    for command in commands {
        let all_words = shlex::split(&command).unwrap();
        let words: Vec<&str> =
            all_words.iter().map(String::as_str).take_while(|word| ![">", "|", "&&"].contains(word)).collect();
        assert!(Cli::try_parse_from(&words).is_ok(), "{command}");
        for pair in words.windows(2) {
            match *pair {
                ["--set", assignment] => Settings::default().assign(assignment).expect(&command),
                ["--brain", spec] if spec != "mine" && !spec.contains("wasm:") => {
                    BrainSpec::parse(spec, &Roster::default()).expect(&command);
                }
                _ => {}
            }
        }
    }
}

#[test]
fn every_settings_file_and_challenge_in_the_manual_is_accepted() {
    let snippets = blocks("toml");
    assert!(!snippets.is_empty());
    for snippet in snippets {
        if snippet.contains("goal =") {
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, &snippet).unwrap();
            let challenge = Challenge::open(&NamedFile::at(file.path()), &Roster::default()).unwrap();
            assert_eq!(challenge.play(&[]).unwrap().stars, 0);
            assert_eq!(challenge.play(&challenge.solution).unwrap().stars, 3);
        } else {
            Settings::from_toml(&snippet).and_then(|settings| settings.check()).expect(&snippet);
        }
    }
}

#[test]
fn every_link_between_the_manuals_pages_leads_somewhere() {
    for Page { path, text } in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        // The pictures are not in the published crate.
        for target in targets.filter(|target| !target.contains("://") && !target.contains("images/")) {
            assert!(path.parent().unwrap().join(target).exists(), "{} links to {target}", path.display());
        }
    }
}
