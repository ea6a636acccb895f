//! Imports run one way: a module uses only those in the rows below it in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// Libraries that only some modules may use.
const CONFINED: [(&str, &[&str]); 11] = [
    ("clap", &["cli"]),
    ("indicatif", &["cli"]),
    ("crossterm", &["local", "os"]),
    ("tokio", &["local", "server", "session", "services", "os"]),
    ("ratatui", &["session", "app", "screens", "live", "framework", "widgets"]),
    ("russh", &["server"]),
    ("rusqlite", &["store"]),
    ("postgres", &["store"]),
    ("toml_edit", &["config"]),
    ("ureq", &["pilot"]),
    ("rustix", &["os"]),
];
/// Modules that get time and results as values, and what they therefore never name.
const PURE: [&str; 7] = ["app", "screens", "live", "framework", "widgets", "ranking", "game"];
const IMPURE: [&str; 7] =
    ["std::fs", "std::io", "std::net", "std::env", "thread::", "::now()", "crate::os"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The modules in the first column of the page's table, from the top row down.
fn rows() -> Vec<Vec<String>> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| module")).skip(2);
    let modules = |line: &str| {
        let column = line.split('|').nth(1).unwrap();
        column.split('`').skip(1).step_by(2).map(str::to_owned).collect()
    };
    table.take_while(|line| line.starts_with('|')).map(modules).collect()
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// What is wrong with `code` if it is part of `module`.
fn offences(module: &str, code: &str, rows: &[Vec<String>]) -> Vec<String> {
    let row_of = |name: &str| rows.iter().position(|row| row.iter().any(|known| known == name));
    let own_row = row_of(module).unwrap_or_else(|| panic!("the table lacks `{module}`"));
    let mut found = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let used: String = rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
        if used != module && row_of(&used).is_none_or(|row| row <= own_row) {
            found.push(format!("crate::{used}"));
        }
    }
    for (library, users) in CONFINED {
        if code.contains(&format!("{library}::")) && !users.contains(&module) {
            found.push(library.to_owned());
        }
    }
    if PURE.contains(&module) {
        found.extend(IMPURE.into_iter().filter(|name| code.contains(name)).map(str::to_owned));
    }
    found
}

#[test]
fn every_module_keeps_to_its_row() {
    let (rows, source) = (rows(), root().join("src"));
    let mut checked = 0;
    for file in files_under(source.clone()) {
        let parts: Vec<&str> =
            file.strip_prefix(&source).unwrap().iter().map(|part| part.to_str().unwrap()).collect();
        let module = parts[0].trim_end_matches(".rs");
        let is_test = parts.iter().any(|part| part.starts_with("test"));
        if is_test || ["lib", "main"].contains(&module) || file.extension() != Some("rs".as_ref()) {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let code = text.split("\nmod tests {").next().unwrap();
        assert_eq!(offences(module, code, &rows), [""; 0], "in {}", file.display());
        checked += 1;
    }
    assert!(checked > 100);
}

#[test]
fn an_import_from_above_or_beside_is_caught() {
    let rows = rows();
    assert_eq!(
        offences("store", "use crate::game::Game; use crate::app::App;", &rows),
        ["crate::app"]
    );
    assert_eq!(offences("pilot", "use crate::{game, cli};", &rows), ["crate::"]);
    assert_eq!(offences("store", "use crate::config::Key;", &rows), ["crate::config"]);
    assert_eq!(offences("game", "tokio::spawn(Utc::now())", &rows), ["tokio", "::now()"]);
}
