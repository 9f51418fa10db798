//! The manual, held against the command line that it describes.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;

use super::args::Cli;
use crate::brains::{BrainSpec, Roster};
use crate::challenge::Challenge;
use crate::platform::NamedFile;
use crate::settings::Settings;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    docs.chain([root.join("README.md")]).map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Every fenced block in `language`.
fn blocks(language: &str) -> Vec<String> {
    let of_page = |text: &str| -> Vec<String> {
        let fenced = text.split("```").skip(1).step_by(2);
        fenced
            .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.replace("\\\n", " ")))
            .collect()
    };
    pages().iter().flat_map(|(_, text)| of_page(text)).collect()
}

#[test]
fn every_command_in_the_manual_and_the_help_is_accepted() {
    let examples = super::args::EXAMPLES.lines().map(|line| line.trim().split("  ").next().unwrap().to_owned());
    let lines =
        blocks("sh").into_iter().flat_map(|block| block.lines().map(String::from).collect::<Vec<_>>()).chain(examples);
    // Those with a shell's variables in them can't be judged here.
    let commands: Vec<String> = lines.filter(|line| line.starts_with("myrmex") && !line.contains('$')).collect();
    assert!(commands.len() > 25, "{commands:?}");
    for command in commands {
        let words: Vec<_> = shlex::split(&command)
            .unwrap()
            .into_iter()
            .take_while(|word| ![">", "|", "&&"].contains(&&**word))
            .collect();
        assert!(Cli::try_parse_from(&words).is_ok(), "{command}");
        for pair in words.windows(2) {
            match &*pair[0] {
                "--set" => Settings::default().assign(&pair[1]).expect(&command),
                "--brain" if pair[1] != "mine" && !pair[1].contains("wasm:") => {
                    drop(BrainSpec::parse(&pair[1], &Roster::default()).expect(&command))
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
            assert_eq!([&[], &challenge.solution[..]].map(|actions| challenge.play(actions).unwrap().stars), [0, 3]);
            continue;
        }
        Settings::from_toml(&snippet).and_then(|settings| settings.check()).expect(&snippet);
    }
}

#[test]
fn every_link_between_the_manuals_pages_leads_somewhere() {
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        // The pictures are not in the published crate.
        for target in targets.filter(|target| !target.contains("://") && !target.contains("images/")) {
            assert!(path.parent().unwrap().join(target).exists(), "{} links to {target}", path.display());
        }
    }
}
